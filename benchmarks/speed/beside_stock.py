"""Scoring and the first training, beside a scorer made of stock parts.

Both learn from 3,000 of an author's posts as whole processes, with their encoders already downloaded, and then answer
1,550 drafts that never repeat. A shorter timeline is divided in the same shares, but the targets are not for it.

The stock scorer's environment needs sentence-transformers on CPU PyTorch, Flask and gunicorn. Its first run downloads
its encoder, so that run does not count.
"""

import json
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import numpy as np

from benchmarks.support.product import Product, new_product, timed
from benchmarks.support.running import BenchmarkError, Targets, new_parser, run
from benchmarks.support.timelines import Timeline, longest_timeline
from draftcast.posts import Post

STOCK_SCORER = Path(__file__).with_name("stock_scorer.py")
SHARES = (3000, 50, 500, 1000)  # posts to learn from; drafts to warm up, to ask one at a time, and to ask together
FULL_SIZE, FEWEST_POSTS, CLIENTS = sum(SHARES), 100, 8
MEASURES = {  # the unit, and how many times as fast as the stock scorer Draftcast must be
    "import and first training": ("s", 5),
    "median score": ("ms", 3.5),
    "99th percentile": ("ms", None),
    f"a score among {CLIENTS} clients": ("ms", None),
}
MULTILINGUAL_MOST = 2  # times an English author's time, on each measure that has a target


def distinct_posts(timeline: Timeline) -> list[Post]:
    return list({post.text: post for post in timeline.originals}.values())


def divided(posts: Sequence[Post], size: int) -> list[Sequence[Post]]:
    ends = np.cumsum([0, *SHARES]) * size // FULL_SIZE
    return [posts[-size:][start:end] for start, end in pairwise(ends)]


def answering(server: Product, warm_up: Sequence[Post], alone: Sequence[Post], together: Sequence[Post]) -> list[float]:
    """The last three measures."""

    def ask(post: Post) -> None:
        answer = json.loads(server.ask("/api/v1/score", {"author": str(post.author), "text": post.text}))
        if "score" not in answer or answer.get("basis") == "pooled":
            raise BenchmarkError(f"The author's own model did not answer: {answer}")

    with ThreadPoolExecutor(CLIENTS) as pool:
        list(pool.map(ask, warm_up))
        waits = [timed(ask, post) for post in alone]
        busy = timed(lambda: list(pool.map(ask, together)))
    return [1000 * seconds for seconds in (*np.percentile(waits, [50, 99]), busy / len(together))]


def time_draftcast(history: Sequence[Post], *drafts: Sequence[Post]) -> list[float]:
    with new_product() as elsewhere:
        elsewhere.store(history)
        elsewhere.run("download")
    with new_product(requests_per_minute=None) as product:
        file, author = product.write("history.jsonl", history), history[0].author
        training = timed(product.run, "import", file) + timed(product.run, "train", author)
        product.token = product.run("token", "create", "--author", author)
        product.serve()
        return [training, *answering(product, *drafts)]


def time_stock(python: Path, history: Sequence[Post], *drafts: Sequence[Post]) -> list[float]:
    with new_product() as stock:
        file, stock.token = stock.write("history.jsonl", history), "unused"
        training = timed(lambda: stock.spawn(python, STOCK_SCORER, file).wait())
        if stock.processes[0].returncode:
            raise BenchmarkError(f"The stock scorer could not train:\n{stock.output()[-500:]}")
        gunicorn = ["-m", "gunicorn", "-w", str(os.cpu_count()), "-b", f"127.0.0.1:{stock.port}", "stock_scorer:app"]
        stock.spawn(python, *gunicorn, PYTHONPATH=str(STOCK_SCORER.parent), OMP_NUM_THREADS="1")
        stock.wait_until_ready()
        return [training, *answering(stock, *drafts)]


def main() -> int:
    parser = new_parser(__doc__)
    parser.add_argument("stock_python", type=Path, help="the interpreter of the stock scorer's environment")
    parser.add_argument("timeline", type=Path, help="what `draftcast export` prints, for an author of English posts")
    parser.add_argument("--multilingual", type=Path, metavar="TIMELINE", help="also time one in another language")
    given = parser.parse_args()
    timelines = [longest_timeline(path, FEWEST_POSTS) for path in (given.timeline, given.multilingual) if path]
    if given.multilingual and [each.in_english for each in timelines] != [True, False]:
        raise BenchmarkError("--multilingual needs the first author to write in English, and the second not to.")
    posts = list(map(distinct_posts, timelines))
    size = min(FULL_SIZE, *map(len, posts))
    if size < FEWEST_POSTS:
        raise BenchmarkError(f"This needs {FEWEST_POSTS} different texts of each author, and there are {size}.")
    judged, targets = size == FULL_SIZE and timelines[0].in_english, Targets()
    if not judged:
        print(f"No targets: they are for {FULL_SIZE:,} different posts in English. This run has {size:,} posts.")

    ours, *others = (time_draftcast(*divided(own, size)) for own in posts)
    stock = time_stock(given.stock_python.absolute(), *divided(posts[0], size))
    print("The stock scorer against Draftcast")
    for (what, (unit, least)), theirs, own in zip(MEASURES.items(), stock, ours, strict=True):
        targets.ratio(what, theirs, own, unit, least=least if judged else None)
    for multilingual in others:
        print("An author in another language against one in English")
        for (what, (unit, least)), theirs, own in zip(MEASURES.items(), multilingual, ours, strict=True):
            targets.ratio(what, theirs, own, unit, most=MULTILINGUAL_MOST if least and judged else None)
    return targets.missed


if __name__ == "__main__":
    run(main)
