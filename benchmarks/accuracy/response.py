"""How well the response model tells which posts get any reply or repost.

The older 80% of everyone's posts train, and the rest are scored as drafts.
"""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.metrics import average_precision_score, roc_auc_score

from benchmarks.support.product import new_product
from benchmarks.support.running import BenchmarkError, new_parser, print_figures, run
from benchmarks.support.timelines import as_draft, read_posts
from draftcast.modelling.training.selection import usable_posts, with_count

LEARNED_SHARE = 0.8


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("posts", nargs="+", type=Path, help="files or folders of what `draftcast export` prints")
    parser.add_argument("--recipe")
    parser.add_argument("--reposts-only", action="store_true", help="for a mix in which few authors have reply counts")
    given = parser.parse_args()
    posts = read_posts(given.posts)
    posts = [replace(post, replies=None) for post in posts] if given.reposts_only else posts
    posts = with_count(usable_posts(posts), "responses")
    cut = int(len(posts) * LEARNED_SHARE)
    responded = [post.responses > 0 for post in posts[cut:]]
    if len(set(responded)) < 2:
        raise BenchmarkError(
            f"Of the {len(responded):,} latest counted posts, {sum(responded):,} got a reply or repost. "
            "Judging needs some that did and some that did not."
        )
    with new_product() as product:
        product.store(posts[:cut])
        product.train_now(["--network"], given.recipe)
        chances = [answer["response_chance"] for answer in product.score([as_draft(post) for post in posts[cut:]])]

    by_author = defaultdict(list)
    for post, *case in zip(posts[cut:], responded, chances, strict=True):
        by_author[post.author].append(case)
    mixed = [cases for cases in by_author.values() if len({outcome for outcome, _ in cases}) == 2]
    within = [roc_auc_score(*zip(*cases, strict=True)) for cases in mixed]
    print_figures(
        {
            "auc": roc_auc_score(responded, chances),
            "auc_within_author": np.average(within, weights=list(map(len, mixed))) if mixed else np.nan,
            "average_precision": average_precision_score(responded, chances),
            "mean_chance": np.mean(chances),
            "response_rate": np.mean(responded),
        }
    )


if __name__ == "__main__":
    run(main)
