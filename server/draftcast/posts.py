"""Authors, drafts and posts: the frozen values that everything else passes around."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from datetime import UTC, datetime, timedelta
from functools import cached_property, lru_cache
from typing import Literal, get_args

from draftcast.errors import InvalidInputError, TooLargeError
from draftcast.text import Token, tokenise

Network = Literal["x", "bluesky", "mastodon"]
Count = Literal["reposts", "replies", "likes", "views", "clicks"]
Goal = Literal[Count, "engagement"]
Kind = Literal["original", "reply", "thread"]

NETWORKS: tuple[Network, ...] = get_args(Network)
COUNTS: tuple[Count, ...] = get_args(Count)
# Quotes are only kept. Archives lack them, so in a goal they would favour the posts that were fetched.
STORED_COUNTS = (*COUNTS, "quotes")
GOALS: tuple[Goal, ...] = get_args(Goal)
KINDS: tuple[Kind, ...] = get_args(Kind)

MAX_DRAFT_CHARACTERS = 25_000  # X's longest post
RECENT_POSTS = 61  # the posts that a score is measured against
SETTLING_TIME = timedelta(days=2)

_lower = lru_cache(maxsize=1 << 16)(str.lower)  # so that many posts share one copy of each word


@dataclass(frozen=True, order=True)
class Author:
    """One account on one network. The handle is lower-case, without a leading `@`."""

    network: Network
    handle: str

    def __str__(self) -> str:
        return f"{self.network}:{self.handle}"


@dataclass(frozen=True)
class Draft:
    """What is known of a post before it goes out. `None` means unknown, never zero or false."""

    text: str
    author: Author | None = None
    created_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    has_media: bool | None = None
    is_reply: bool | None = None
    is_repost: bool | None = None
    is_quote: bool | None = None
    continues_thread: bool | None = None
    urls: tuple[str, ...] | None = None
    followers: int | None = None
    following: int | None = None
    history: Callable[["Draft"], tuple["Draft", ...] | None] | None = field(
        default=None, kw_only=True, compare=False, repr=False
    )

    @property
    def earlier(self) -> tuple["Draft", ...] | None:
        """Its author's latest posts of its kind from before it, oldest first. None where some may be missing."""
        return self.history(self) if self.history else None

    @cached_property
    def tokens(self) -> tuple[Token, ...]:
        return tokenise(self.text)

    @cached_property
    def words(self) -> tuple[str, ...]:
        """In lower case. Hashtags, mentions, links and numbers are not words."""
        return self._lowered("word")

    @cached_property
    def hashtags(self) -> tuple[str, ...]:
        """In lower case, each with its `#`."""
        return self._lowered("hashtag")

    @cached_property
    def mentions(self) -> tuple[str, ...]:
        """In lower case, each with its `@`."""
        return self._lowered("mention")

    @cached_property
    def links(self) -> tuple[str, ...]:
        """The expanded links where the source gave any, else those in the text."""
        return self.urls or tuple(token.text for token in self.tokens if token.kind == "link")

    @property
    def kind(self) -> Kind:
        return "thread" if self.continues_thread else "reply" if self.is_reply else "original"

    def _lowered(self, kind: str) -> tuple[str, ...]:
        return tuple(_lower(token.text) for token in self.tokens if token.kind == kind)


DRAFT_FIELDS = tuple(item.name for item in fields(Draft))
FLAGS = tuple(item.name for item in fields(Draft) if item.type == bool | None)
AUDIENCE_SIZES = ("followers", "following")


@dataclass(frozen=True)
class Post(Draft):
    """A published draft, with its counts as read at `counted_at`."""

    id: str | None = None
    reposts: int | None = None
    replies: int | None = None
    likes: int | None = None
    views: int | None = None
    clicks: int | None = None
    counted_at: datetime | None = None
    quotes: int | None = None
    undated: bool | None = field(default=None, compare=False)  # `counted_at` is only when they were first imported

    @cached_property
    def draft(self) -> Draft:
        """This post without its id and counts."""
        return Draft(**{name: getattr(self, name) for name in DRAFT_FIELDS})

    @property
    def settled(self) -> bool:
        """Whether the counts were read late enough to be near their final values."""
        return self.counted_at is None or self.counted_at - self.created_at >= SETTLING_TIME

    @property
    def engagement(self) -> int | None:
        return _known_sum(self.reposts, self.replies, self.likes)

    @property
    def responses(self) -> int | None:
        return _known_sum(self.reposts, self.replies)


def _known_sum(*counts: int | None) -> int | None:
    known = [count for count in counts if count is not None]
    return sum(known) if known else None


def check_draft(draft: Draft) -> None:
    """Refuse a draft that cannot be scored."""
    if len(draft.text) > MAX_DRAFT_CHARACTERS:
        raise TooLargeError(
            f"The draft has {len(draft.text):,} characters; shorten it to {MAX_DRAFT_CHARACTERS:,} or fewer."
        )
    if not draft.text.strip() and not draft.has_media:
        raise InvalidInputError("The draft is empty. Write some text to score.")
