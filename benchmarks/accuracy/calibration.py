"""Whether scores and chances mean what they say, and whether edits that say nothing buy points.

The older 75% of each author's last 1,600 original posts train, and the rest are judged on the author's own goal.
"""

import dbm
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from benchmarks.support.running import new_parser, positive, run
from benchmarks.support.timelines import FEWEST_TO_SPLIT, FOLDS, Timeline, long_enough, read_pairs, read_timelines
from draftcast.modelling.hosting.registry import Plugins
from draftcast.modelling.saving.pooled_file import load_pooled
from draftcast.modelling.scoring.scorer import Scorer
from draftcast.modelling.training.personal import train_personal
from draftcast.modelling.training.predictor import RecipeFitter
from draftcast.modelling.training.selection import log_counts
from draftcast.plugin import Array, Draft, OfflineContext, Post
from draftcast.plugin.levels import share_beaten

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
    """One author's later posts."""

    scores: Array
    beaten: Array  # the share of the neighbouring posts that each really beat, in percent
    chances: Array  # that each post beats the one before it
    wins: Array
    edits: dict[str, Array]  # the scores after each empty edit, of every tenth post


def judge(scorer: Scorer, later: list[Post]) -> Judged:
    drafts = [post.draft for post in later]
    answers, actual = scorer.score(drafts), log_counts(later, [scorer.goal])[:, 0]
    scores, merit = np.array([answer.score for answer in answers]), scorer.merit(scorer.batch(drafts), "original")
    edited = {
        name: [replace(draft, text=edit(draft.text)) for draft in drafts[::10]] for name, edit in EMPTY_EDITS.items()
    }
    return Judged(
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


def gather(
    timelines: dict[str, list[Timeline]], pairs: Sequence[tuple[str, str]], folds: Path | None, context: OfflineContext
) -> tuple[dict[str, list[Judged]], Array]:
    """Also the stated chance that each pair's winner wins."""
    plugins = Plugins.discover()
    recipe = plugins.recipe("default", "author")
    RecipeFitter(recipe, plugins, context).prepare()
    priors = [load_pooled(folds and folds / f"fold-{fold}.model", plugins, context) for fold in range(FOLDS)]
    groups = defaultdict(list)

    def add(group: str, timeline: Timeline, *, learn: int = 1200, personal: bool = True) -> None:
        (history, later), prior = timeline.split(), priors[timeline.fold]
        model = train_personal(history[-learn:], RecipeFitter(recipe, plugins, context), prior) if personal else None
        groups[group].append(judge(Scorer(prior, model, history=history[-learn:]), later))

    for timeline in timelines["everyday"]:
        add("everyday", timeline)
        add("everyday, 50 posts", timeline, learn=50)
        add("everyday, 10 posts", timeline, learn=10, personal=False)
    for timeline in timelines.get("large", ()):
        add("large", timeline)
    newcomer = Scorer(priors[0])
    return groups, np.array([newcomer.chance_of_beating(Draft(winner), Draft(loser)) for winner, loser in pairs])


def plot(curves: dict[str, dict[str, list]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 4.2), layout="constrained")
    for axes, (title, lines) in zip(figure.subplots(1, 2), curves.items(), strict=True):
        axes.plot([0, 100], [0, 100], color="0.75", linestyle="--")
        for name, points in lines.items():
            axes.plot(*np.reshape(points, (-1, 3)).T[:2], marker="o", markersize=4, label=name)
        axes.set(title=title, xlabel="Stated (%)", ylabel="Happened (%)")
        axes.legend(frameon=False)
    figure.savefig(path, dpi=90)


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("everyday", type=Path, help="a file or folder of what `draftcast export` prints")
    parser.add_argument("--large", type=Path, help="the same, for large accounts")
    parser.add_argument("--pairs", type=Path, help="JSON Lines with the wordings `a` and `b`, and the `winner`")
    parser.add_argument("--folds", type=Path, help="from `fitting/pooled.py --folds`, if that has seen these authors")
    parser.add_argument("--every", type=positive, default=1, help="judge only each Nth author")
    parser.add_argument("--plot", type=Path)
    given = parser.parse_args()
    paths = {name: path for name in ("everyday", "large") if (path := getattr(given, name))}
    timelines = {name: long_enough(read_timelines([it])[:: given.every], FEWEST_TO_SPLIT) for name, it in paths.items()}
    pairs = read_pairs(given.pairs) if given.pairs else []
    with dbm.open(str(OfflineContext().downloads / "fitting-vectors"), "c") as vectors:
        groups, winning = gather(timelines, pairs, given.folds, OfflineContext(cache=vectors))

    def joined(judged: list[Judged], field: str) -> Array:
        return np.concatenate([getattr(each, field) for each in judged])

    curves = {"Score: share of nearby posts beaten": {}, "Chance that one draft beats another": {}}
    of_scores, of_chances = curves.values()
    for group, judged in groups.items():
        print(f"\n{group}, {len(judged)} authors")
        of_scores[group] = binned(joined(judged, "scores"), joined(judged, "beaten"))
        of_chances[group] = binned(100 * joined(judged, "chances"), 100 * joined(judged, "wins"))
        before = np.concatenate([each.scores[::10] for each in judged])
        for name in EMPTY_EDITS:
            after = np.concatenate([each.edits[name] for each in judged])
            bought = np.mean((before < 60) & (after > 70))
            print(f"  {name}: {np.mean(after - before):+.1f} points; {bought:.1%} rise from under 60 to over 70")
    if pairs:  # from either side
        stated, happened = 100 * np.concatenate([winning, 1 - winning]), np.repeat([100, 0], len(pairs))
        of_chances["two wordings, pooled"] = binned(stated, happened)
    for title, lines in curves.items():
        print(f"\n{title} (stated → happened)")
        for name, points in lines.items():
            print(
                f"  {name}:", ", ".join(f"{stated:.0f} → {happened:.0f} ({size})" for stated, happened, size in points)
            )
    if given.plot:
        plot(curves, given.plot)


if __name__ == "__main__":
    run(main)
