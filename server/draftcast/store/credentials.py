"""Every secret that opens the server. Only hashes are stored."""

import hashlib
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal

import sqlalchemy as sa

from draftcast.store.authors import AUTHOR_NAME, author_column, authors
from draftcast.store.database import Moment, metadata, now
from draftcast.store.people import grants, people, person_column

Kind = Literal["token", "session", "pairing", "link"]

credentials = sa.Table(
    "credentials",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("hash", sa.Text, nullable=False, unique=True),
    sa.Column("kind", sa.Text, nullable=False),
    person_column(index=True),  # it has this person's rights,
    author_column(index=True),  # or reaches this one author,
    sa.Column("admin", sa.Boolean, nullable=False, default=False),  # or reaches everything
    sa.Column("label", sa.Text, nullable=False, default=""),
    sa.Column("created_at", Moment, nullable=False, default=now),
    sa.Column("expires_at", Moment),
    sqlite_autoincrement=True,
)
_MATCHES = (
    credentials.c.hash == sa.bindparam("hash_"),
    credentials.c.kind == sa.bindparam("kind_"),
    credentials.c.expires_at.is_(None) | (credentials.c.expires_at > sa.bindparam("now")),
)
_RIGHTS = (
    sa.select(
        credentials.c.id,
        credentials.c.person_id,
        sa.func.coalesce(people.c.name, credentials.c.label).label("name"),
        sa.func.coalesce(people.c.admin, credentials.c.admin).label("admin"),
        sa.func.coalesce(grants.c.author_id, credentials.c.author_id).label("author_id"),
    )
    .select_from(credentials.outerjoin(people).outerjoin(grants, grants.c.person_id == people.c.id))
    .where(*_MATCHES)
)


@dataclass(frozen=True)
class Token:
    """What may be shown of one."""

    id: int
    label: str
    person: str | None
    author: str | None
    admin: bool
    created_at: datetime


def add_credential(connection: sa.Connection, kind: Kind, secret: str, life: timedelta | None, **owner: Any) -> int:
    new = credentials.insert().values(hash=_hash(secret), kind=kind, expires_at=life and now() + life, **owner)
    credential_id: int = connection.execute(new.returning(credentials.c.id)).scalar_one()
    return credential_id


def rights_of(connection: sa.Connection, kind: Kind, secret: str) -> list[Any]:
    """A row for each author reached, or one row without any; no row for a wrong secret."""
    return list(connection.execute(_RIGHTS, _matching(kind, secret)))


def use_up(connection: sa.Connection, kind: Kind, secret: str) -> int | None:
    """Delete a one-time secret, and return its person's id if it was valid."""
    spend = credentials.delete().where(*_MATCHES).returning(credentials.c.person_id)
    person_id: int | None = connection.scalar(spend, _matching(kind, secret))
    return person_id


def list_tokens(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> list[Token]:
    own = credentials.c
    admin = sa.func.coalesce(people.c.admin, own.admin)
    query = sa.select(own.id, own.label, people.c.name, AUTHOR_NAME, admin, own.created_at)
    query = query.select_from(credentials.outerjoin(people).outerjoin(authors)).order_by(own.id)
    return [Token(*row) for row in connection.execute(query.where(own.kind == "token", *conditions))]


def delete_credentials(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> int:
    return connection.execute(credentials.delete().where(*conditions)).rowcount


def _matching(kind: Kind, secret: str) -> dict[str, Any]:
    return {"hash_": _hash(secret), "kind_": kind, "now": now()}


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
