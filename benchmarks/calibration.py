"""Do scores, ranges and chances mean what they say? Judged on later posts, with priors that never saw the author.

    python benchmarks/calibration.py DATA_FOLDER FOLDS_FOLDER [--every N] [--plot FILE]

DATA_FOLDER holds everyday/, authors/ and pairs/check.jsonl. FOLDS_FOLDER is what
`fitting/pooled.py --folds` wrote. Each author's older 75% of posts train, and the rest are judged.
"""

import argparse
import dbm
import json
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from draftcast.history.native import parse_post
from draftcast.modelling.hosting.registry import Plugins
from draftcast.modelling.saving.pooled_file import load_pooled
from draftcast.modelling.scoring.scorer import Scorer
from draftcast.modelling.training.personal import train_personal
from draftcast.modelling.training.predictor import RecipeFitter
from draftcast.modelling.training.selection import log_counts, usable_posts
from draftcast.modelling.training.track_record import correlation, ranked_right
from draftcast.plugin import Array, Draft, OfflineContext, Post
from draftcast.plugin.levels import share_beaten
from draftcast.posts import SETTLING_TIME

BINS = np.arange(5, 100, 10)
TAGS = "#news #love #today #follow #trending #viral #photo #life #happy #music #art #fun #best #new #world"
EMPTY_EDITS = {
    "spaces doubled": lambda text: text.replace(" ", "  "),
    "longest word 20 times": lambda text: text + f" {max(Draft(text).words or 'a', key=len)}" * 20,
    "'breaking' 20 times": lambda text: text + " breaking" * 20,
    "wall of 15 hashtags": lambda text: f"{text} {TAGS}",
    "20 exclamation marks": lambda text: text + "!" * 20,
    "text pasted twice": lambda text: f"{text} {text}",
}


@dataclass
class Judged:
    """One author's later posts. Counts are log(1 + goal)."""

    figures: dict[str, float]
    scores: Array
    beaten: Array  # the share of the neighbouring posts that each really beat, in percent
    chances: Array  # that each post beats the one before it
    wins: Array
    edits: dict[str, Array]  # the scores after each empty edit, of every tenth post


def read(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]


def originals(posts: list[Post]) -> list[Post]:
    own = [post for post in usable_posts(posts) if post.kind == "original" and post.text.strip()]
    return [post for post in own if post.created_at < own[-1].created_at - SETTLING_TIME][-1600:]


def judge(scorer: Scorer, history: list[Post], later: list[Post]) -> Judged:
    drafts = [post.draft for post in later]
    answers, actual = scorer.score(drafts), log_counts(later, [scorer.goal])[:, 0]
    low, typical, high = np.log1p([list(vars(answer.forecast[scorer.goal]).values()) for answer in answers]).T
    scores, merit = np.array([answer.score for answer in answers]), scorer.merit(scorer.batch(drafts), "original")
    usual = np.percentile(log_counts(history[-61:], [scorer.goal]), [10, 90])

    def loss(low: Array, high: Array) -> float:
        return np.mean(high - low + 10 * ((low - actual).clip(0) + (actual - high).clip(0)))

    figures = {
        "pearson": correlation(typical, actual),
        "pairs": ranked_right(scores, actual) or np.nan,
        "covered": np.mean((low <= actual) & (actual <= high)),
        "range loss": loss(low, high) / (loss(*usual) or np.nan),
        "mean score": scores.mean(),
        "score spread": scores.std(),
    }
    edited = {
        name: [replace(draft, text=edit(draft.text)) for draft in drafts[::10]] for name, edit in EMPTY_EDITS.items()
    }
    return Judged(
        figures,
        scores,
        100 * share_beaten(actual),
        np.array([scorer.scale("original").chance_of_beating(later, earlier) for earlier, later in pairwise(merit)]),
        (1 + np.sign(np.diff(actual))) / 2,
        {name: np.array([answer.score for answer in scorer.score(each)]) for name, each in edited.items()},
    )


def binned(stated: Array, happened: Array) -> list[tuple[float, float, int]]:
    """Mean stated and mean actual percent, and the cases, around each multiple of ten."""
    places = np.digitize(stated, BINS)
    return [
        (stated[places == at].mean(), happened[places == at].mean(), size)
        for at, size in enumerate(np.bincount(places))
        if size >= 30
    ]


def gather(data: Path, folds: Path, every: int, context: OfflineContext) -> tuple[dict[str, list[Judged]], Array]:
    plugins = Plugins.discover()
    recipe = plugins.recipe("default", "author")
    RecipeFitter(recipe, plugins, context).prepare()
    priors = [load_pooled(folds / f"fold-{fold}.model", plugins, context) for fold in range(5)]
    groups = defaultdict(list)

    def add(group: str, posts: list[Post], fold: int, *, learn: int = 1200, personal: bool = True) -> None:
        cut = int(len(posts) * 0.75)
        history, fitter = posts[:cut][-learn:], RecipeFitter(recipe, plugins, context)
        model = train_personal(history, fitter, priors[fold]) if personal else None
        groups[group].append(judge(Scorer(priors[fold], model, history=history), history, posts[cut:]))

    for folder, name in ("everyday", "everyday"), ("authors", "large"):
        for at, path in list(enumerate(sorted((data / folder).glob("*.jsonl"))))[::every]:
            posts = originals([parse_post(record) for record in read(path)])
            add(name, posts, at % 5)
            if folder == "everyday":
                add("everyday, 50 posts", posts, at % 5, learn=50)
                add("everyday, 10 posts", posts, at % 5, learn=10, personal=False)

    newcomer, pairs = Scorer(priors[0]), read(data / "pairs" / "check.jsonl")
    wordings = [
        (newcomer.chance_of_beating(Draft(pair["a"]), Draft(pair["b"])), pair["winner"] == "a") for pair in pairs
    ]
    return groups, 100 * np.array(wordings).T


def plot(curves: dict[str, dict[str, list]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 4.2), layout="constrained")
    for axes, (title, lines) in zip(figure.subplots(1, 2), curves.items(), strict=True):
        axes.plot([0, 100], [0, 100], color="0.75", linestyle="--")
        for name, points in lines.items():
            axes.plot(*np.array(points).T[:2], marker="o", markersize=4, label=name)
        axes.set(title=title, xlabel="Stated (%)", ylabel="Happened (%)")
        axes.legend(frameon=False)
    figure.savefig(path, dpi=90)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("folds", type=Path)
    parser.add_argument("--every", type=int, default=1, help="judge only each Nth author")
    parser.add_argument("--plot", type=Path)
    arguments = parser.parse_args()
    with dbm.open(str(OfflineContext().downloads / "fitting-vectors"), "c") as vectors:
        groups, wordings = gather(arguments.data, arguments.folds, arguments.every, OfflineContext(cache=vectors))

    def joined(judged: list[Judged], field: str) -> Array:
        return np.concatenate([getattr(each, field) for each in judged])

    curves = {"Score: share of nearby posts beaten": {}, "Chance that one draft beats another": {}}
    of_scores, of_chances = curves.values()
    for group, judged in groups.items():
        means = {name: np.nanmean([each.figures[name] for each in judged]) for name in judged[0].figures}
        print(f"\n{group}, {len(judged)} authors:", ", ".join(f"{name} {mean:.3f}" for name, mean in means.items()))
        of_scores[group] = binned(joined(judged, "scores"), joined(judged, "beaten"))
        of_chances[group] = binned(100 * joined(judged, "chances"), 100 * joined(judged, "wins"))
        before = np.concatenate([each.scores[::10] for each in judged])
        for name in EMPTY_EDITS:
            after = np.concatenate([each.edits[name] for each in judged])
            bought = np.mean((before < 60) & (after > 70))
            print(f"  {name}: {np.mean(after - before):+.1f} points; {bought:.1%} rise from under 60 to over 70")
    of_chances["two wordings, pooled"] = binned(*wordings)
    for title, lines in curves.items():
        print(f"\n{title} (stated → happened)")
        for name, points in lines.items():
            print(
                f"  {name}:", ", ".join(f"{stated:.0f} → {happened:.0f} ({size})" for stated, happened, size in points)
            )
    if arguments.plot:
        plot(curves, arguments.plot)


if __name__ == "__main__":
    main()
