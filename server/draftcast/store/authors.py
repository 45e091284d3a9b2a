"""The accounts that the server knows."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from draftcast.errors import NotFoundError
from draftcast.posts import Author, Goal, Network
from draftcast.store.database import LARGEST_ID, Database, Moment, metadata, now, upsert

authors = sa.Table(
    "authors",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("network", sa.Text, nullable=False),
    sa.Column("handle", sa.Text, nullable=False),
    sa.Column("account_id", sa.Text),
    sa.Column("goal", sa.Text),
    sa.Column("time_zone", sa.Text, nullable=False, default="UTC"),
    sa.Column("made_up", sa.Boolean, nullable=False, default=False),
    sa.Column("followers", sa.BigInteger),
    sa.Column("following", sa.BigInteger),
    sa.Column("revision", sa.Integer, nullable=False, default=0),
    sa.Column("recipe", sa.Text),
    sa.Column("created_at", Moment, nullable=False, default=now),
    sa.UniqueConstraint("handle", "network"),
    sa.Index(None, "account_id"),
    sqlite_autoincrement=True,
)
AUTHOR_NAME = authors.c.network + ":" + authors.c.handle


def author_column(**options: Any) -> sa.Column[int]:
    """For a table whose rows go when their author is deleted."""
    return sa.Column("author_id", sa.ForeignKey(authors.c.id, ondelete="CASCADE"), **options)


# A Mastodon account's other handles, none of which is an author's own.
aliases = sa.Table(
    "aliases", metadata, sa.Column("handle", sa.Text, primary_key=True), author_column(nullable=False, index=True)
)
_PROPER_HANDLE = (
    sa.select(authors.c.handle).join_from(aliases, authors).where(aliases.c.handle == sa.bindparam("alias"))
)


@dataclass(frozen=True)
class StoredAuthor:
    id: int  # outlives a change of handle
    network: Network
    handle: str
    account_id: str | None  # the network's own
    goal: Goal | None
    time_zone: str
    made_up: bool
    followers: int | None
    following: int | None
    revision: int  # 0 at first, and another whenever anything that training reads has changed
    recipe: str | None  # a built-in recipe's name, or a recipe as JSON
    created_at: datetime

    @property
    def author(self) -> Author:
        return Author(self.network, self.handle)

    def __str__(self) -> str:
        return str(self.author)


def list_authors(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> list[StoredAuthor]:
    query = sa.select(authors).where(*conditions).order_by(authors.c.network, authors.c.handle)
    return [StoredAuthor(*row) for row in connection.execute(query)]


def find_author(connection: sa.Connection, author: Author) -> StoredAuthor | None:
    """By its handle, or an alias."""
    found = list_authors(connection, authors.c.network == author.network, authors.c.handle == author.handle)
    if not found and author.network == "mastodon":
        found = list_authors(
            connection, authors.c.id.in_(sa.select(aliases.c.author_id).where(aliases.c.handle == author.handle))
        )
    return found[0] if found else None


def proper_name(database: Database, author: Author) -> Author:
    """The name itself, unless it is an alias."""
    if author.network != "mastodon":
        return author
    with database.read() as connection:
        return Author(author.network, connection.scalar(_PROPER_HANDLE, {"alias": author.handle}) or author.handle)


def set_names(connection: sa.Connection, author_id: int, name: Author, others: Iterable[Author]) -> None:
    """Gives a Mastodon author its handle, and adds to its aliases. No other author may have any of the names."""
    update_author(connection, author_id, handle=name.handle)
    if rows := [{"handle": other.handle, "author_id": author_id} for other in set(others) - {name}]:
        connection.execute(upsert(connection, aliases).on_conflict_do_nothing(), rows)
    connection.execute(aliases.delete().where(aliases.c.handle == name.handle))


def find_account(connection: sa.Connection, network: Network, account_id: str) -> StoredAuthor | None:
    found = list_authors(connection, authors.c.network == network, authors.c.account_id == account_id)
    return found[0] if found else None


def get_author(connection: sa.Connection, author_id: int) -> StoredAuthor:
    if found := list_authors(connection, authors.c.id == author_id):
        return found[0]
    raise NotFoundError("That account has been deleted.")


def ensure_author(connection: sa.Connection, author: Author) -> StoredAuthor:
    """The stored author, added if new."""
    new = upsert(connection, authors).values(network=author.network, handle=author.handle)
    same = new.on_conflict_do_update(index_elements=["handle", "network"], set_={"handle": author.handle})
    return StoredAuthor(*connection.execute(same.returning(authors)).one())


def ensure_authors(connection: sa.Connection, account_ids: Mapping[Author, str | None]) -> dict[Author, int]:
    """Each one's id, in one statement. Only those that are new take their account id."""
    rows = [vars(author) | {"account_id": account_id} for author, account_id in account_ids.items()]
    insert = upsert(connection, authors)
    kept = insert.on_conflict_do_update(index_elements=["handle", "network"], set_={"handle": authors.c.handle})
    found = connection.execute(kept.returning(authors.c.id, authors.c.network, authors.c.handle), rows) if rows else ()
    return {Author(network, handle): author_id for author_id, network, handle in found}


def lock_authors(connection: sa.Connection, author_id: int | None = None) -> set[int]:
    """One, or all. Returns the ids of those that exist, which nobody can delete until the transaction ends."""
    query = sa.select(authors.c.id).order_by(authors.c.id).with_for_update(key_share=True)
    return set(connection.scalars(query if author_id is None else query.where(authors.c.id == author_id)))


def update_author(connection: sa.Connection, author_id: int, **values: Any) -> None:
    connection.execute(authors.update().where(authors.c.id == author_id).values(**values))


def new_revision() -> int:
    """Drawn, not counted: after a restore a count would come round again, and caches would take it for the same."""
    return 1 + secrets.randbelow(LARGEST_ID)


def bump_revision(connection: sa.Connection, author_id: int) -> None:
    """Call in the transaction that changes the author's posts: it marks their model stale."""
    update_author(connection, author_id, revision=new_revision())


def training_revision(connection: sa.Connection, author: StoredAuthor | None) -> str:
    """Names the state of what a model learns from: one author's posts or, for the response model, every real one's."""
    if author:
        return str(author.revision)
    figures = sa.select(sa.func.count(), sa.func.sum(authors.c.revision), sa.func.max(authors.c.id))
    return " ".join(map(str, connection.execute(figures.where(~authors.c.made_up, authors.c.revision > 0)).one()))


def delete_author(connection: sa.Connection, author_id: int) -> None:
    connection.execute(authors.delete().where(authors.c.id == author_id))
