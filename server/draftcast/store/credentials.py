"""Every secret that opens the server. Only hashes are stored."""

import hashlib
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from draftcast.store.authors import AUTHOR_NAME, author_column, authors
from draftcast.store.database import Database, Moment, metadata, now
from draftcast.store.lookups import Lookup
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
_RIGHTS = Lookup(
    sa.select(
        credentials.c.id,
        credentials.c.person_id,
        sa.func.coalesce(people.c.name, credentials.c.label),
        sa.func.coalesce(people.c.admin, credentials.c.admin),
        sa.cast(credentials.c.expires_at, sa.Text),
        sa.func.coalesce(grants.c.author_id, credentials.c.author_id),
    )
    .select_from(credentials.outerjoin(people).outerjoin(grants, grants.c.person_id == people.c.id))
    .where(credentials.c.hash == sa.bindparam("hash", ""), credentials.c.kind == sa.bindparam("kind", ""))
)


class Rights(NamedTuple):
    credential_id: int
    person_id: int | None
    name: str
    admin: bool
    author_ids: frozenset[int]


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


def rights_of(database: Database, kind: Kind, secret: str) -> Rights | None:
    """None for a secret that is wrong or has expired."""
    rows = _RIGHTS.rows(database, hash=_hash(secret), kind=kind)  # one for each author reached
    if not rows:
        return None
    credential_id, person_id, name, admin, expires_at, _ = rows[0]
    if expires_at and datetime.fromisoformat(expires_at).replace(tzinfo=UTC) <= now():
        return None
    return Rights(credential_id, person_id, name, bool(admin), frozenset(row[-1] for row in rows) - {None})


def use_up(connection: sa.Connection, kind: Kind, secret: str) -> int | None:
    """Delete a one-time secret, and return its person's id if it was valid."""
    own = credentials.c
    spend = credentials.delete().where(own.hash == _hash(secret), own.kind == kind, own.expires_at > now())
    person_id: int | None = connection.scalar(spend.returning(own.person_id))
    return person_id


def list_tokens(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> list[Token]:
    own = credentials.c
    admin = sa.func.coalesce(people.c.admin, own.admin)
    query = sa.select(own.id, own.label, people.c.name, AUTHOR_NAME, admin, own.created_at)
    query = query.select_from(credentials.outerjoin(people).outerjoin(authors)).order_by(own.id)
    return [Token(*row) for row in connection.execute(query.where(own.kind == "token", *conditions))]


def delete_credentials(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> int:
    return connection.execute(credentials.delete().where(*conditions)).rowcount


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
