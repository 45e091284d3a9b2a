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

AUTOMATIC_GOALS: tuple[Goal, ...] = ("reposts", "engagement", "views", "clicks")  # the most wanted first
# The `variety` that a count needs: to be the first goal, to stay the goal, and to take over. Views and clicks need
# what engagement does.
PICK_GOAL = {"reposts": 0.5, "engagement": 0.25}
KEEP_GOAL = {"reposts": 0.3, "engagement": 0.15}
TAKE_GOAL = {"reposts": 0.7, "engagement": 0.45}
FIRST_POSTS = 5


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


def recent_originals(posts: Sequence[Post]) -> Sequence[Post]:
    """Or the recent posts of any kind, for an author who has no originals."""
    return ([post for post in posts if post.kind == "original"] or posts)[-RECENT_POSTS:]


def default_goal(posts: Sequence[Post], previous: Goal | None = None) -> Goal:
    """The first count that varies for this author. One that was the goal keeps it more easily than another takes it."""
    recent = recent_originals(posts)
    if previous is None and len(recent) < RECENT_POSTS:  # a newcomer's goal has no model to be remembered by
        for end in range(FIRST_POSTS, len(recent)):
            previous = _next_goal(recent[:end], previous)
    return _next_goal(recent, previous)


def _next_goal(recent: Sequence[Post], previous: Goal | None) -> Goal:
    known = [goal for goal in AUTOMATIC_GOALS if with_count(recent, goal)]
    for goal in known:
        outranks = previous in known and known.index(goal) < known.index(previous)
        bars = KEEP_GOAL if goal == previous else TAKE_GOAL if outranks else PICK_GOAL
        if variety(recent, goal) >= bars.get(goal, bars["engagement"]):
            return goal
    if previous in known and previous != "reposts":
        return previous
    return next((goal for goal in known if goal != "reposts"), "reposts")


def variety(recent: Sequence[Post], goal: Goal) -> float:
    """The share of the posts whose count is known and above zero; 0 if a model would lack posts, or all are alike."""
    counts = [getattr(post, goal) for post in with_count(recent, goal)]
    if not counts or len(counts) < min(MIN_POSTS, len(recent)) or (len(counts) >= MIN_POSTS and len(set(counts)) == 1):
        return 0.0
    return sum(map(bool, counts)) / len(counts)


def log_counts(posts: Sequence[Post], targets: Sequence[Target]) -> Array:
    """log(1 + count), a column per target, with NaN where it is unknown."""
    counts = np.array([[getattr(post, target) for target in targets] for post in posts], dtype=float)
    logs: Array = np.log1p(counts)
    return logs
