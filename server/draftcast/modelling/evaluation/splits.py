"""Time-ordered splits. The judged posts' counts are kept apart from their drafts, where no model can reach them."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from draftcast.errors import TooFewPostsError
from draftcast.modelling.training.recipes import Recipe
from draftcast.modelling.training.response import MIN_OF_EACH_OUTCOME, in_own_zone, responded
from draftcast.modelling.training.response import MIN_POSTS as MIN_RESPONSE_POSTS
from draftcast.modelling.training.selection import Target, default_goal, log_counts, usable_posts, with_count
from draftcast.plugin import Array
from draftcast.plugin.earlier import in_sequence
from draftcast.posts import Draft, Goal, Post

AUTHOR_SHARE, NETWORK_SHARE = 0.75, 0.8  # learned from; the rest is judged
MIN_AUTHOR_POSTS = 80


@dataclass(frozen=True)
class Timeline:
    author: str
    posts: Sequence[Post]
    goal: Goal | None = None
    zone: str = "UTC"
    made_up: bool = False


@dataclass(frozen=True)
class Split:
    target: Target
    earlier: list[Post]  # as typed
    later: list[Draft]
    actual: Array  # of the later posts


def targets_of(posts: Sequence[Post], target: Target) -> Array:
    return responded(posts) if target == "responses" else log_counts(posts, [target])


def split_timeline(timeline: Timeline, recipe: Recipe, most: int) -> Split:
    """The latest `most` posts of one kind. The recipe says which count, so that every variant is judged alike."""
    kind = "original" if "original" in recipe.posts.kinds else recipe.posts.kinds[0]
    usable = [post for post in usable_posts(timeline.posts, recipe.posts) if post.kind == kind]
    goal = timeline.goal or recipe.goal or default_goal(usable)
    posts = with_count(usable, goal)[-most:]
    split = _split(posts, goal, AUTHOR_SHARE, {timeline.author: timeline.zone})
    if len(posts) < MIN_AUTHOR_POSTS or 2 * len(split.earlier) < len(posts):
        raise TooFewPostsError(
            f"{timeline.author} has {len(posts)} settled {kind} posts with a count of {goal}; "
            f"an evaluation needs {MIN_AUTHOR_POSTS}, made at different times."
        )
    return split


def split_network(posts: Sequence[Post], recipe: Recipe, zones: Mapping[str, str]) -> Split:
    chosen = with_count(usable_posts(posts, recipe.posts), "responses")[-(recipe.posts.most_recent or 0) :]
    split = _split(chosen, "responses", NETWORK_SHARE, zones)
    sides = responded(split.earlier), split.actual
    rarest = min(int(count) for side in sides for count in (side.sum(), len(side) - side.sum()))
    if len(split.earlier) < MIN_RESPONSE_POSTS or rarest < MIN_OF_EACH_OUTCOME:
        raise TooFewPostsError(
            f"Judging responses needs {MIN_RESPONSE_POSTS / NETWORK_SHARE:.0f} settled posts, with "
            f"{MIN_OF_EACH_OUTCOME} that got a response and {MIN_OF_EACH_OUTCOME} that got none among both the earlier "
            f"and the later. There are {len(chosen):,} posts, and only {rarest} of the rarest sort."
        )
    return split


def _split(posts: list[Post], target: Target, share: float, zones: Mapping[str, str]) -> Split:
    """Posts made at one moment stay on one side."""
    times = [post.created_at for post in posts]
    cut = bisect_left(times, times[int(len(times) * share)]) if times else 0
    typed = [in_own_zone(post, zones) for post in posts]
    typed = typed if target == "responses" else in_sequence(typed)  # the response model reads no earlier posts
    return Split(target, typed[:cut], [post.draft for post in typed[cut:]], targets_of(typed[cut:], target).ravel())
