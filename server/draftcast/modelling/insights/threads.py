"""Tells a thread's later parts by their times, where the source does not mark them, as in X's analytics."""

from collections.abc import Sequence
from datetime import UTC, time, timedelta

from draftcast.posts import Post

THREAD_GAP = timedelta(minutes=3)


def without_later_parts(posts: Sequence[Post]) -> list[Post]:
    """`posts` are of one kind, oldest first."""
    return [post for place, post in enumerate(posts) if not (place and _continues(post, posts[place - 1]))]


def _continues(post: Post, previous: Post) -> bool:
    is_marked = post.is_reply is not None or post.continues_thread is not None  # a later part is a reply too
    has_only_a_date = time() in (post.created_at.time(), post.created_at.astimezone(UTC).time())
    return not (is_marked or has_only_a_date) and post.created_at - previous.created_at <= THREAD_GAP
