"""CPU time to train `sun-chan` on an author's 1,200 latest posts, and on ten times as many.

python benchmarks/sun_chan_training.py POSTS.jsonl

The file needs 12,000 original posts; with fewer, those that it has are repeated. Exits 1 if the ratio is over 20.
"""

import json
import sys
import time
from dataclasses import replace
from pathlib import Path

from threadpoolctl import threadpool_limits

from draftcast.history.native import parse_post
from draftcast.modelling.hosting.registry import Plugins
from draftcast.modelling.training.personal import train_personal
from draftcast.modelling.training.predictor import RecipeFitter
from draftcast.modelling.training.selection import usable_posts
from draftcast.plugin import OfflineContext, Post

USUAL, MOST_RATIO = 1200, 20


def seconds(posts: list[Post], fitter: RecipeFitter) -> float:
    start = time.process_time()
    with threadpool_limits(1):
        train_personal(posts, fitter, None)
    return time.process_time() - start


def main(path: Path) -> int:
    plugins = Plugins.discover()
    fitter = RecipeFitter(plugins.recipe("sun-chan", "author"), plugins, OfflineContext())
    posts = usable_posts(map(parse_post, map(json.loads, path.read_bytes().splitlines())), fitter.recipe.posts)
    span = posts[-1].created_at - posts[0].created_at
    while len(posts) < 10 * USUAL:
        posts, span = [replace(post, created_at=post.created_at - span) for post in posts] + posts, 2 * span
    seconds(posts[-100:], fitter)  # imports the libraries
    usual, large = (seconds(posts[-count:], fitter) for count in (USUAL, 10 * USUAL))
    print(f"{USUAL:,} posts: {usual:.2f} s; {10 * USUAL:,} posts: {large:.2f} s; ratio {large / usual:.1f}")
    return int(large / usual > MOST_RATIO)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
