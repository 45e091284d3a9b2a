"""How well each variant tells the posts that get a response from those that get none."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from draftcast.modelling.evaluation.bench import Bench, Trial
from draftcast.modelling.evaluation.significance import MIN_AUTHORS, Change, bootstrap, time_blocks
from draftcast.modelling.evaluation.splits import Split
from draftcast.modelling.evaluation.variants import with_families
from draftcast.modelling.hosting.blame import blaming
from draftcast.modelling.training.predictor import RecipeFitter
from draftcast.plugin import Array

RECALLS = np.arange(1, 101) / 100
DRAWS = 400
RANKING_POSTS = 10_000


@dataclass(frozen=True)
class ResponseResult:
    name: str
    auc: float  # the area under the ROC curve
    average_precision: float
    precision: list[float]  # at a recall of 0.01, 0.02, ... 1
    milliseconds: float
    change: Change | None  # in AUC; None for the baseline


@dataclass(frozen=True)
class Responses:
    learned: int
    judged: int
    response_rate: float  # of the judged posts
    variants: list[ResponseResult]
    removal: list[ResponseResult]  # each step lacks one more family, and is compared with the step before
    unknown: list[str]  # what the data never gives, and so cannot show


def judge_responses(bench: Bench, fitters: Mapping[str, RecipeFitter], *, removal: bool) -> Responses:
    """`removal` also takes the baseline's top-ranked family away, again and again."""
    split, first = bench.split, next(iter(fitters.values()))
    variants: list[ResponseResult] = []
    for name, fitter in fitters.items():
        first.context.report("Judging responses", len(variants), len(fitters))
        baseline = None if fitter is first else bench.trial(first)
        variants.append(_result(name, bench.trial(fitter), baseline, split))
    fields = ("followers", "following", "replies", "reposts")
    return Responses(
        learned=len(split.earlier),
        judged=len(split.later),
        response_rate=float(split.actual.mean()),
        variants=variants,
        removal=[replace(variants[0], name="every family"), *_remove_greedily(bench, first)] if removal else [],
        unknown=[field for field in fields if all(getattr(post, field) is None for post in split.earlier)],
    )


def area_under_curve(actual: Array, predicted: Array) -> float:
    """Of the ROC curve; NaN where the posts are all of one sort."""
    from scipy.stats import rankdata

    answered, ignored = actual.sum(), len(actual) - actual.sum()
    wins = rankdata(predicted) @ actual - answered * (answered + 1) / 2
    return float(wins / (answered * ignored)) if answered and ignored else np.nan


def top_ranked(trial: Trial) -> str:
    """The family that the learner leans on most: shuffling its rows costs most AUC on the posts learned from."""
    random = np.random.default_rng(0)
    sample = np.sort(random.permutation(len(trial.rows))[:RANKING_POSTS])
    rows, order = trial.rows.take(sample), random.permutation(len(sample))

    def when_shuffled(place: int) -> float:
        blocks = tuple(block.take(order) if at == place else block for at, block in enumerate(rows.blocks))
        with blaming(trial.predictor.learner.name):
            points = trial.predictor.learner.predict(replace(rows, blocks=blocks)).points[:, 0]
        return area_under_curve(trial.targets[sample], points)

    return trial.families[min(range(len(rows.blocks)), key=when_shuffled)].family.name


def _remove_greedily(bench: Bench, fitter: RecipeFitter) -> list[ResponseResult]:
    trial = bench.trial(fitter)
    steps: list[ResponseResult] = []
    families = {each.family.name: fitter.options[each.family.name] for each in trial.families}
    while len(families) > 1:
        fitter.context.report("Removing families", len(steps), len(steps) + len(families) - 1)
        del families[top := top_ranked(trial)]
        fewer = RecipeFitter(with_families(fitter.recipe, families), fitter.plugins, fitter.context)
        before, trial = trial, bench.trial(fewer)
        left = f" (leaves {next(iter(families))})" if len(families) == 1 else ""
        steps.append(_result(f"less {top}{left}", trial, before, bench.split))
    return steps


def _result(name: str, trial: Trial, baseline: Trial | None, split: Split) -> ResponseResult:
    from sklearn.metrics import average_precision_score, precision_recall_curve

    precision, recall, _ = precision_recall_curve(split.actual, trial.predicted)
    return ResponseResult(
        name=name,
        auc=area_under_curve(split.actual, trial.predicted),
        average_precision=float(average_precision_score(split.actual, trial.predicted)),
        precision=precision[::-1][recall[::-1].searchsorted(RECALLS)].tolist(),
        milliseconds=trial.milliseconds,
        change=_change(trial.predicted, baseline.predicted, split) if baseline else None,
    )


def _change(new: Array, old: Array, split: Split) -> Change:
    def difference(strata: list[Array]) -> float:
        (rows,) = strata
        return area_under_curve(split.actual[rows], new[rows]) - area_under_curve(split.actual[rows], old[rows])

    by_author = defaultdict(list)
    for row, draft in enumerate(split.later):
        by_author[draft.author].append(row)
    if len(by_author) >= MIN_AUTHORS:
        return bootstrap(difference, [list(map(np.array, by_author.values()))], "bootstrap of authors", DRAWS)
    return bootstrap(difference, [time_blocks(len(new))], "block bootstrap", DRAWS)
