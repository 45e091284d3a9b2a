"""Snapshots of what is trending, taken only while a recipe in use asks for them."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from draftcast.errors import DraftcastError
from draftcast.history.fetching import Fetcher
from draftcast.history.trending import BLUESKY, Snapshot, take_snapshot
from draftcast.modelling.training.predictor import RecipeFitter
from draftcast.modelling.training.recipes import Scope
from draftcast.plugin import OfflineContext
from draftcast.services.application import Application
from draftcast.services.models.recipes import recipe_of, remembered
from draftcast.store.authors import StoredAuthor, authors, list_authors
from draftcast.store.trends import put_trends


def wanted_sources(app: Application) -> list[str]:
    """Where the authors post whose recipe, or the network's, asks for trends. X publishes none for free."""
    with app.database.read() as connection:
        candidates = list_authors(connection, authors.c.network != "x", ~authors.c.made_up)
        choices = {author: remembered(connection, author) for author in candidates}
        everyone = bool(candidates) and _asks(app, remembered(connection, None), "network")
    asking = {choice for choice in set(choices.values()) if everyone or _asks(app, choice, "author")}
    served = (author for author, choice in choices.items() if choice in asking)
    return sorted({BLUESKY if author.network == "bluesky" else _server_of(author) for author in served})


def snapshot_now(app: Application, source: str, meanwhile: Callable[[], None] | None = None) -> Snapshot:
    fetcher = Fetcher([app.settings.bluesky_api], seconds=15, max_bytes=2_000_000, meanwhile=meanwhile)
    snapshot = take_snapshot(source, fetcher, app.settings.bluesky_api)
    keep(app, [snapshot])
    return snapshot


def keep(app: Application, snapshots: Iterable[Snapshot]) -> None:
    with app.database.write() as connection:
        for snapshot in snapshots:
            put_trends(connection, snapshot.taken_at, snapshot.terms, snapshot.source)


def _server_of(author: StoredAuthor) -> str:
    """A Mastodon account's id names its server, where its handle may name only a domain."""
    return (author.account_id or author.handle).partition("@")[2]


def _asks(app: Application, choice: str, scope: Scope) -> bool:
    with suppress(DraftcastError):  # training reports a recipe that cannot be made
        return "trends" in RecipeFitter(recipe_of(app.plugins, choice, scope), app.plugins, OfflineContext()).needs()
    return False
