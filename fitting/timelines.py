"""The authors' timelines that the shipped weights are fitted on."""

import json
from pathlib import Path

from draftcast.history.native import parse_post
from draftcast.modelling.training.selection import usable_posts, with_count
from draftcast.normalising import as_typed
from draftcast.plugin import Post

POSTS_PER_AUTHOR = 1600


def read_posts(path: Path) -> list[Post]:
    """The latest original posts with settled counts, as typed, oldest first."""
    posts = usable_posts(parse_post(json.loads(line)) for line in path.read_text("utf-8").split("\n") if line)
    originals = with_count((post for post in posts if post.kind == "original"), "reposts")
    return [as_typed(post) for post in originals[-POSTS_PER_AUTHOR:]]
