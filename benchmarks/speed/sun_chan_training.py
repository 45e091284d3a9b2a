"""CPU time to train `sun-chan` on an author's 1,200 latest posts, and on ten times as many.

An author with fewer than 12,000 posts has those repeated. Exits 1 if the ratio is over 20.
"""

from dataclasses import replace
from pathlib import Path

from threadpoolctl import threadpool_limits

from benchmarks.support.in_process import cpu_seconds
from benchmarks.support.running import BenchmarkError, new_parser, run
from benchmarks.support.timelines import longest_timeline
from draftcast.modelling.hosting.registry import Plugins
from draftcast.modelling.training.personal import train_personal
from draftcast.modelling.training.predictor import RecipeFitter
from draftcast.modelling.training.selection import usable_posts
from draftcast.plugin import OfflineContext, Post

FEWEST, USUAL, MOST_RATIO = 100, 1200, 20


def seconds(posts: list[Post], fitter: RecipeFitter) -> float:
    with threadpool_limits(1):
        return cpu_seconds(train_personal, posts, fitter, None)


def main() -> int:
    parser = new_parser(__doc__)
    parser.add_argument("timeline", type=Path, help="what `draftcast export` prints")
    timeline = longest_timeline(parser.parse_args().timeline, FEWEST)
    plugins = Plugins.discover()
    fitter = RecipeFitter(plugins.recipe("sun-chan", "author"), plugins, OfflineContext())
    posts = usable_posts(timeline.posts, fitter.recipe.posts)
    if len(posts) < FEWEST:
        raise BenchmarkError(f"The recipe can use {len(posts)} of {timeline.author}'s posts, and this needs {FEWEST}.")
    span = posts[-1].created_at - posts[0].created_at
    while len(posts) < 10 * USUAL:
        posts, span = [replace(post, created_at=post.created_at - span) for post in posts] + posts, 2 * span
    seconds(posts[-FEWEST:], fitter)  # imports the libraries
    usual, large = (seconds(posts[-count:], fitter) for count in (USUAL, 10 * USUAL))
    print(f"{USUAL:,} posts: {usual:.2f} s; {10 * USUAL:,} posts: {large:.2f} s; ratio {large / usual:.1f}")
    return int(large / usual > MOST_RATIO)


if __name__ == "__main__":
    run(main)
