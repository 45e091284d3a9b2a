"""How well the score that an ordinary author sees ranks their later posts, by likes, reposts and replies together.

The older 75% of each author's last 1,600 original posts train, and the rest are scored as drafts. Each post is set
against the 60 around it, so a growing audience earns nothing. The last line is a JSON object of the means over the
authors.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from benchmarks.accuracy import measures
from benchmarks.accuracy.measures import Figures
from benchmarks.support.product import new_product
from benchmarks.support.running import known_mean, new_parser, print_figures, run
from benchmarks.support.timelines import FEWEST_TO_SPLIT, add_timelines, as_draft, given_timelines
from draftcast.posts import Post

EACH_SIDE = 30


def author_figures(history: Sequence[Post], later: Sequence[Post], answers: measures.Answers) -> Figures:
    actual, scores = np.log1p(measures.counts_of(later, "engagement")), measures.scores_of(answers)
    places = np.arange(len(later))
    near = np.abs(places[:, None] - places) <= EACH_SIDE
    lead = actual - near @ actual / near.sum(axis=1)
    beaten = ((np.sign(actual[:, None] - actual) * near).sum(axis=1) / (near.sum(axis=1) - 1) + 1) * 50
    by_score, fifth = lead[np.argsort(scores, kind="stable")], len(later) // 5
    figures = {
        "pearson": measures.pearson(lead, scores),
        "pairs": measures.ranked_right(scores, actual, near),
        "log_best_to_worst_fifth": by_score[-fifth:].mean() - by_score[:fifth].mean(),
        "score_variance": scores.var(),
        "score_covariance": np.cov(scores, beaten, bias=True)[0, 1],
        "mean_score": scores.mean(),
    }
    if history:
        low, _, high = measures.log_forecasts(answers, history, "engagement")
        figures["covered"] = measures.share_covered(low, high, actual)
    return figures


def main() -> None:
    parser = new_parser(__doc__)
    add_timelines(parser)
    parser.add_argument("--recipe")
    parser.add_argument("--history", type=int, default=1200, help="the most posts to learn from; 0 names no author")
    given = parser.parse_args()
    timelines, learns = given_timelines(given, FEWEST_TO_SPLIT), given.history > 0
    splits = [(own[-given.history :] if learns else [], later) for own, later in (it.split() for it in timelines)]
    drafts = [as_draft(post) for _, later in splits for post in later]
    with new_product() as product:
        if learns:
            product.store(post for history, _ in splits for post in history)
            for timeline in timelines:
                product.run("authors", "set", timeline.author, "--goal", "engagement")
            product.train_now([timeline.author for timeline in timelines], given.recipe)
        answers = iter(product.score(drafts if learns else [replace(draft, author=None) for draft in drafts]))

    rows = [author_figures(history, later, [next(answers) for _ in later]) for history, later in splits]
    print(f"{'author':30} {'pearson':>8} {'pairs':>8}")
    for timeline, row in zip(timelines, rows, strict=True):
        print(f"{timeline.author:30} {row['pearson']:8.3f} {row['pairs']:8.3f}")
    means = {name: known_mean(row[name] for row in rows) for name in rows[0]}
    means["best_to_worst_fifth"] = np.exp(means.pop("log_best_to_worst_fifth"))
    means["calibration_slope"] = means.pop("score_covariance") / (means.pop("score_variance") or np.nan)  # 1 is honest
    print_figures(means | measures.pearson_by_group(timelines, rows) | {"authors": len(rows)})


if __name__ == "__main__":
    run(main)
