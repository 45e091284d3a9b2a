"""The live accounts that are kept in sync, and how far each has come."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from draftcast.store.authors import author_column
from draftcast.store.database import Moment, metadata, now, upsert

sources = sa.Table(
    "sources",
    metadata,
    author_column(primary_key=True),
    sa.Column("token", sa.Text),
    sa.Column("due_at", Moment, nullable=False),
    sa.Column("synced_at", Moment),
    sa.Column("swept_at", Moment),
    sa.Column("walk", sa.JSON(none_as_null=True)),
    sa.Column("changes", sa.Integer, nullable=False, default=0),
    sa.Column("failures", sa.Integer, nullable=False, default=0),
    sa.Column("problem", sa.Text),
)

audiences = sa.Table(
    "audiences",
    metadata,
    author_column(primary_key=True),
    sa.Column("day", sa.Date, primary_key=True),
    sa.Column("followers", sa.BigInteger),
    sa.Column("following", sa.BigInteger),
)


@dataclass(frozen=True)
class Source:
    author_id: int
    token: str | None = field(repr=False)
    due_at: datetime
    synced_at: datetime | None  # when the last finished sync began
    swept_at: datetime | None  # likewise, of a sync through the whole history
    walk: dict[str, Any] | None  # where an unfinished sync resumes
    changes: int  # posts added, updated or removed since training was last enqueued
    failures: int  # in a row
    problem: str | None


def list_sources(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> list[Source]:
    return [
        Source(*row) for row in connection.execute(sa.select(sources).where(*conditions).order_by(sources.c.due_at))
    ]


def find_source(connection: sa.Connection, author_id: int) -> Source | None:
    return next(iter(list_sources(connection, sources.c.author_id == author_id)), None)


def put_source(connection: sa.Connection, author_id: int, token: str | None) -> None:
    """Connecting again keeps the progress made."""
    values = {"token": token, "due_at": now(), "failures": 0, "problem": None}
    insert = upsert(connection, sources).values(author_id=author_id, **values)
    connection.execute(insert.on_conflict_do_update(index_elements=["author_id"], set_=values))


def update_source(connection: sa.Connection, author_id: int, **values: Any) -> bool:
    """False if the account is no longer connected."""
    return bool(connection.execute(sources.update().where(sources.c.author_id == author_id).values(**values)).rowcount)


def delete_source(connection: sa.Connection, author_id: int) -> bool:
    return bool(connection.execute(sources.delete().where(sources.c.author_id == author_id)).rowcount)


def record_audience(connection: sa.Connection, author_id: int, followers: int | None, following: int | None) -> None:
    """One reading a day is kept: the last."""
    values = {"followers": followers, "following": following}
    insert = upsert(connection, audiences).values(author_id=author_id, day=now().date(), **values)
    connection.execute(insert.on_conflict_do_update(index_elements=["author_id", "day"], set_=values))


def add_audiences(connection: sa.Connection, author_id: int, readings: list[dict[str, Any]]) -> None:
    """As `audience_history` gives them. A day's stored reading stands."""
    if readings:
        connection.execute(upsert(connection, audiences).values(author_id=author_id).on_conflict_do_nothing(), readings)


def audience_history(connection: sa.Connection, author_id: int) -> list[dict[str, Any]]:
    """`day`, `followers` and `following`, oldest first."""
    query = sa.select(audiences.c.day, audiences.c.followers, audiences.c.following).order_by(audiences.c.day)
    return [dict(row) for row in connection.execute(query.where(audiences.c.author_id == author_id)).mappings()]
