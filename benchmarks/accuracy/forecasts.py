"""How well reposts are forecast, on posts whose counts the product is never shown.

The older 75% of each author's last 1,600 original posts train, and the rest are scored as drafts. The last line is a
JSON object of the means over the authors.
"""

import csv
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.accuracy import measures
from benchmarks.accuracy.measures import Figures
from benchmarks.support.product import new_product
from benchmarks.support.running import BenchmarkError, known_mean, new_parser, positive, print_figures, run
from benchmarks.support.timelines import FEWEST_TO_SPLIT, Timeline, add_timelines, as_draft, given_timelines
from draftcast.posts import RECENT_POSTS, Post

WEEK_SECONDS = 7 * 86_400
SHOWN = ("pearson", "pairs", "covered")


def author_figures(history: Sequence[Post], later: Sequence[Post], answers: measures.Answers) -> Figures:
    low, predicted, high = measures.log_forecasts(answers, history, "reposts")
    actual, scores = np.log1p(measures.counts_of(later, "reposts")), measures.scores_of(answers)
    times = np.array([post.created_at.timestamp() for post in later])
    same_week = np.abs(times[:, None] - times) <= WEEK_SECONDS
    usual = np.percentile(np.log1p(measures.counts_of(history[-RECENT_POSTS:], "reposts")), [10, 90])
    return {
        "pearson": measures.pearson(actual, predicted),
        "pairs": measures.ranked_right(predicted, actual, same_week),
        "score_pairs": measures.ranked_right(scores, actual, same_week),
        "mean_score": scores.mean(),
        "covered": measures.share_covered(low, high, actual),
        "range_loss_vs_usual": measures.range_loss(low, high, actual) / (measures.range_loss(*usual, actual) or np.nan),
    }


def read_reference(path: Path, timelines: Sequence[Timeline]) -> list[Figures]:
    with path.open(encoding="utf-8") as listing:
        rows = {row.get("author"): row for row in csv.DictReader(listing, delimiter="\t")}
    try:
        own = [rows[each.posts[0].author.handle] for each in timelines]
        return [{name: float(row[name]) for name in ("paper_pearson", "kernel_pearson")} for row in own]
    except KeyError as missing:
        raise BenchmarkError(f"{path} has nothing for {missing}. Leave out --reference.") from None


def against(reference: Sequence[Figures], rows: Sequence[Figures]) -> Figures:
    ours = np.array([row["pearson"] for row in rows])
    paper, kernel = np.array([[row["paper_pearson"], row["kernel_pearson"]] for row in reference]).T
    return {
        "paper_pearson": paper.mean(),
        "pearson_vs_kernel": ours.mean() - kernel.mean(),
        "explained_vs_paper": np.mean(ours.clip(0) ** 2) / np.mean(paper.clip(0) ** 2),
        "share_beating_paper": np.mean(ours > paper),
    }


def main() -> None:
    parser = new_parser(__doc__)
    add_timelines(parser)
    parser.add_argument("--recipe")
    parser.add_argument("--history", type=positive, default=1200, help="the most posts to learn from")
    parser.add_argument("--current", action="store_true", help="as if connected: earlier drafts are known, uncounted")
    parser.add_argument("--reference", type=Path, help="a TSV of author, paper_pearson and kernel_pearson")
    given = parser.parse_args()
    timelines = given_timelines(given, FEWEST_TO_SPLIT, "reposts")
    reference = given.reference and read_reference(given.reference, timelines)
    splits = [(history[-given.history :], later) for history, later in (each.split("reposts") for each in timelines)]
    drafts = [as_draft(post) for _, later in splits for post in later]
    with new_product() as product:
        product.learn([post for history, _ in splits for post in history], given.recipe)
        if given.current:  # after training, and a score may use only those from before its own time
            product.store(drafts)
        answers = iter(product.score(drafts))

    rows = [author_figures(history, later, [next(answers) for _ in later]) for history, later in splits]
    print(f"{'author':30}", *(f"{name:>8}" for name in SHOWN))
    for timeline, row in zip(timelines, rows, strict=True):
        print(f"{timeline.author:30}", *(f"{row[name]:8.3f}" for name in SHOWN))
    figures = {name: known_mean(row[name] for row in rows) for name in rows[0]}
    figures |= measures.pearson_by_group(timelines, rows) | (against(reference, rows) if reference else {})
    print_figures(figures | {"authors": len(rows)})


if __name__ == "__main__":
    run(main)
