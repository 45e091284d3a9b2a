"""Which posts a model learns from, and what it learns of them."""

from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np

from draftcast.modelling.training.recipes import PostChoice
from draftcast.plugin import Array
from draftcast.posts import RECENT_POSTS, Count, Goal, Post

Target = Literal[Goal, "responses"]

MIN_POSTS = 30  # of one kind, for a personal model
ALWAYS_ENOUGH = 50  # of any mix of kinds


def usable_posts(posts: Iterable[Post], choice: PostChoice | None = None) -> list[Post]:
    """The author's own settled posts, oldest first."""
    choice = choice or PostChoice()
    usable = [
        post
        for post in posts
        if not post.is_repost
        and post.settled
        and post.kind in choice.kinds
        and (post.text.strip() or post.has_media)
        and (post.reposts or not choice.drop_unreposted)
    ]
    return sorted(usable, key=lambda post: post.created_at)


def with_count(posts: Iterable[Post], target: Target) -> list[Post]:
    return [post for post in posts if getattr(post, target) is not None]


def known_responses(posts: Sequence[Post]) -> list[Count]:
    """Which of replies and reposts most of the posts' responses are counted on. No X archive has replies."""
    counted = with_count(posts, "responses")
    kinds: tuple[Count, ...] = ("replies", "reposts")
    return [kind for kind in kinds if counted and 2 * len(with_count(counted, kind)) >= len(counted)]


def default_goal(posts: Sequence[Post]) -> Goal:
    """Reposts, unless most recent originals have none; then engagement; else whatever the history has."""
    recent = ([post for post in posts if post.kind == "original"] or posts)[-RECENT_POSTS:]
    if 2 * sum(bool(post.reposts) for post in recent) >= len(recent):
        return "reposts"
    others: tuple[Goal, ...] = ("engagement", "views", "clicks")
    return next((goal for goal in others if with_count(recent, goal)), "reposts")


def log_counts(posts: Sequence[Post], targets: Sequence[Target]) -> Array:
    """log(1 + count), a column per target, with NaN where it is unknown."""
    counts = np.array([[getattr(post, target) for target in targets] for post in posts], dtype=float)
    logs: Array = np.log1p(counts)
    return logs
