"""How a family reaches stored things."""

from collections.abc import Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Literal, Protocol

import platformdirs

from draftcast.posts import Author, Post

Need = Literal["pages", "trends"]


@dataclass(frozen=True)
class LinkedPage:
    url: str  # after every redirect
    text: str  # the article alone


class Context(Protocol):
    """While scoring, a context is read-only and a miss means unknown."""

    @property
    def downloads(self) -> Path:
        """A folder for files fetched once per machine."""

    def recall(self, space: str, keys: Sequence[str]) -> Mapping[str, bytes]:
        """The cached values that exist. A space names a family and its version; a key, the content."""

    def remember(self, space: str, values: Mapping[str, bytes]) -> None:
        """Cache values for the next training. Does nothing while scoring, so that no draft is stored."""

    def pages(self, urls: Sequence[str]) -> Mapping[str, LinkedPage]:
        """The linked pages that have been fetched, by the address that a post gave."""

    def trends(self, moments: Sequence[datetime]) -> Sequence[frozenset[str] | None]:
        """What was trending at each moment, in lower case, or None with no snapshot near it."""

    def reposts(self, author: Author, before: datetime) -> Sequence[Post]:
        """What the author reposted before a moment."""

    def report(self, activity: str, done: int, total: int) -> None:
        """Tell whoever is waiting how far a slow step has come."""


@dataclass
class OfflineContext:
    """A context with nothing stored behind it, for tests and experiments."""

    downloads: Path = field(default_factory=lambda: platformdirs.user_cache_path("draftcast"))
    cache: MutableMapping[str, bytes] = field(default_factory=dict)

    def recall(self, space: str, keys: Sequence[str]) -> Mapping[str, bytes]:
        return {key: value for key in keys if (value := self.cache.get(f"{space} {key}")) is not None}

    def remember(self, space: str, values: Mapping[str, bytes]) -> None:
        for key, value in values.items():
            self.cache[f"{space} {key}"] = value

    def pages(self, urls: Sequence[str]) -> Mapping[str, LinkedPage]:
        return {}

    def trends(self, moments: Sequence[datetime]) -> Sequence[frozenset[str] | None]:
        return [None] * len(moments)

    def reposts(self, author: Author, before: datetime) -> Sequence[Post]:
        return []

    def report(self, activity: str, done: int, total: int) -> None:
        pass
