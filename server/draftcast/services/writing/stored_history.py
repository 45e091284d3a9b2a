"""The stored posts before each draft, read only when a family asks for them."""

from collections.abc import Sequence
from datetime import datetime, tzinfo

from draftcast.normalising import as_typed
from draftcast.plugin.earlier import EARLIER_POSTS, History
from draftcast.posts import Draft, Kind
from draftcast.store.authors import StoredAuthor
from draftcast.store.database import Database
from draftcast.store.posts import author_posts


class StoredHistory(History):
    """Of one author at one revision. The latest posts are kept, since nearly every draft comes after them."""

    def __init__(self, database: Database, author: StoredAuthor, zone: tzinfo) -> None:
        super().__init__()
        self._database, self._author, self._zone = database, author, zone
        self._latest: dict[Kind, list[Draft]] = {}

    def _before(self, draft: Draft) -> Sequence[Draft]:
        if draft.kind not in self._latest:
            self._latest[draft.kind] = self._read(draft.kind, None)
        latest = self._latest[draft.kind]
        if not latest or latest[-1].created_at.timestamp() < draft.created_at.timestamp():
            return latest
        return self._read(draft.kind, draft.created_at)

    def _read(self, kind: Kind, before: datetime | None) -> list[Draft]:
        with self._database.read() as connection:
            posts = author_posts(connection, self._author, kind=kind, latest=EARLIER_POSTS, before=before)
        return [as_typed(post.draft, self._zone) for post in posts]
