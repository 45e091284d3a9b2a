"""What a reader finds in a file or a network's answer."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from draftcast.posts import Author, Goal, Post

PRIVATE = "direct or followers-only"
EDITED = "an earlier version of an edited post"
DELETED = "since deleted or made private"
BACKDATED = "backdated, as when copied in from another network"
NOT_A_POST = "not a post"


class Account(NamedTuple):
    """The network's own id for an author, which outlives a change of handle. It comes before their posts."""

    author: Author
    account_id: str


class Choices(NamedTuple):
    """What Draftcast's download of an account holds besides its posts."""

    author: Author
    goal: Goal | None
    time_zone: str
    made_up: bool
    recipe: str | None
    left_out: frozenset[str]
    audience: list[dict[str, Any]]
    forecasts: Mapping[str, dict[str, Any]] = MappingProxyType({})  # by the post's key


class LeftOut(NamedTuple):
    reason: str


class Withdrawn(NamedTuple):
    """A post that must not be kept, from this source or any other."""

    author: Author
    post_id: str
    reason: str


class Note(NamedTuple):
    """Something that the person importing should know."""

    text: str


class Recognised(NamedTuple):
    file: str
    format: str


Finding = Post | Account | Choices | LeftOut | Withdrawn | Note | Recognised
