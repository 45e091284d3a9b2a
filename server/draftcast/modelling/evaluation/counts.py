"""How well each variant predicts each author's counts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from draftcast.modelling.evaluation.bench import Bench, FittedFamily
from draftcast.modelling.evaluation.significance import MIN_AUTHORS, Change, bootstrap, paired_t_test, time_blocks
from draftcast.modelling.evaluation.splits import Timeline
from draftcast.modelling.training.calibration import DAY
from draftcast.modelling.training.predictor import RecipeFitter
from draftcast.modelling.training.track_record import correlation
from draftcast.plugin import Array

MIN_PAIRS = 20
DRAWS = 1000


@dataclass(frozen=True)
class Chosen:
    """The columns that a family chose. Where they are flags: the share of posts that match any."""

    columns: list[str]
    earlier_match: float | None
    later_match: float | None


@dataclass(frozen=True)
class AuthorResult:
    """`actual` and `predicted` are log(1 + goal), for each judged post."""

    author: str
    goal: str
    made_up: bool
    learned: int
    pearson: float
    pairs: float | None
    milliseconds: float | None
    chosen: dict[str, Chosen]
    actual: list[float]
    predicted: list[float]


@dataclass(frozen=True)
class CountsResult:
    """One variant's means over the authors."""

    name: str
    pearson: float
    pairs: float | None
    milliseconds: float | None
    change: Change | None  # in Pearson; None for the baseline
    authors: list[AuthorResult]


def judge_author(
    timeline: Timeline, bench: Bench, fitters: Mapping[str, RecipeFitter], *, timed: bool
) -> dict[str, AuthorResult]:
    """By variant. Raises `TooFewPostsError`."""
    split, results = bench.split, {}
    for name, fitter in fitters.items():
        trial = bench.trial(fitter)
        results[name] = AuthorResult(
            author=timeline.author,
            goal=split.target,
            made_up=timeline.made_up,
            learned=len(trial.rows),
            pearson=correlation(trial.predicted, split.actual),
            pairs=same_week_pairs(bench.judged.times, split.actual, trial.predicted),
            milliseconds=trial.milliseconds if timed else None,
            chosen={each.family.name: _chosen(each) for each in trial.families if each.family.chooses_columns},
            actual=split.actual.tolist(),
            predicted=trial.predicted.tolist(),
        )
    return results


def summarise(judged: Sequence[Mapping[str, AuthorResult]]) -> list[CountsResult]:
    by_variant = {name: [author[name] for author in judged] for name in judged[0]}
    baseline = next(iter(by_variant.values()))
    return [
        CountsResult(
            name=name,
            pearson=fmean(author.pearson for author in authors),
            pairs=known_mean([author.pairs for author in authors]),
            milliseconds=known_mean([author.milliseconds for author in authors]),
            change=None if authors is baseline else _change(authors, baseline),
            authors=authors,
        )
        for name, authors in by_variant.items()
    ]


def same_week_pairs(times: Array, actual: Array, predicted: Array) -> float | None:
    """Among posts within a week of each other, one of which did twice as well, the share put in the right order."""
    right = pairs = 0.0
    for row, end in enumerate(times.searchsorted(times + 7 * DAY, side="right")):
        lead, predicted_lead = actual[row] - actual[row:end], predicted[row] - predicted[row:end]
        agreement = np.sign(lead * predicted_lead)[np.abs(lead) >= np.log(2)]
        right, pairs = right + (1 + agreement).sum() / 2, pairs + len(agreement)
    return float(right / pairs) if pairs >= MIN_PAIRS else None


def known_mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def _chosen(fitted: FittedFamily) -> Chosen:
    blocks = fitted.block, fitted.judged.block(fitted.family)
    flags = fitted.block.kind == "measures" and all(np.isin(block.values, (0, 1)).all() for block in blocks)
    earlier, later = (float(block.values.any(axis=1).mean()) if flags else None for block in blocks)
    return Chosen(list(fitted.block.columns), earlier, later)


def _change(variant: list[AuthorResult], baseline: list[AuthorResult]) -> Change:
    both = list(zip(variant, baseline, strict=True))
    if len(both) >= MIN_AUTHORS:
        change = paired_t_test(np.array([new.pearson - old.pearson for new, old in both]))
    else:
        tables = [np.array([new.actual, new.predicted, old.predicted]) for new, old in both]

        def difference(rows: list[Array]) -> float:
            drawn = (table[:, own] for table, own in zip(tables, rows, strict=True))
            return fmean(correlation(actual, new) - correlation(actual, old) for actual, new, old in drawn)

        change = bootstrap(difference, [time_blocks(table.shape[1]) for table in tables], "block bootstrap", DRAWS)
    return replace(change, verdict=None, p_value=None) if any(author.made_up for author in variant) else change
