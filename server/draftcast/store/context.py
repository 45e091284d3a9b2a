"""The `Context` that families get on a server."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from draftcast.plugin import LinkedPage, OfflineContext
from draftcast.posts import Author, Post
from draftcast.store.database import Database, in_chunks
from draftcast.store.pages import get_pages
from draftcast.store.posts import author_reposts
from draftcast.store.trends import get_trends
from draftcast.store.vectors import get_vectors, put_vectors

VECTORS_PER_WRITE = 2000  # keeps SQLite's write lock brief


@dataclass
class StoredContext:
    database: Database
    writable: bool = False
    author_id: int | None = None  # whose posts the remembered values come from
    progress: Callable[[str, int, int], None] | None = None
    downloads: Path = field(default_factory=lambda: OfflineContext().downloads)

    def recall(self, space: str, keys: Sequence[str]) -> Mapping[str, bytes]:
        with self.database.read() as connection:
            return get_vectors(connection, space, keys)

    def remember(self, space: str, values: Mapping[str, bytes]) -> None:
        for keys in in_chunks(list(values) if self.writable else [], VECTORS_PER_WRITE):
            with self.database.write() as connection:
                put_vectors(connection, space, {key: values[key] for key in keys}, self.author_id)

    def pages(self, urls: Sequence[str]) -> Mapping[str, LinkedPage]:
        with self.database.read() as connection:
            return get_pages(connection, urls)

    def trends(self, moments: Sequence[datetime]) -> Sequence[frozenset[str] | None]:
        with self.database.read() as connection:
            return get_trends(connection, moments)

    def reposts(self, author: Author, before: datetime) -> Sequence[Post]:
        with self.database.read() as connection:
            return author_reposts(connection, author, before)

    def report(self, activity: str, done: int, total: int) -> None:
        if self.progress:
            self.progress(activity, done, total)
