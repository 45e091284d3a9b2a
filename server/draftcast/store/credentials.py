"""Every secret that opens the server. Only hashes are stored."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from draftcast.store.authors import AUTHOR_NAME, author_column, authors
from draftcast.store.database import Database, Moment, metadata, now, upsert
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
    # The admin who made it for a script or for someone else, and so has seen it. It lasts only while they are one.
    sa.Column("made_by", sa.ForeignKey(people.c.id, ondelete="CASCADE", name="credentials_made_by_fkey")),
    sa.Column("resets_until", Moment),  # until when a session may set a password without giving the current one
    sqlite_autoincrement=True,
)
# Tokens, and removed people's passwords, that no backup may bring back.
revocations = sa.Table("revocations", metadata, sa.Column("hash", sa.Text, primary_key=True))

_WITH_HOLDER = credentials.outerjoin(people, people.c.id == credentials.c.person_id)
_RIGHTS = (
    sa.select(
        credentials.c.id,
        credentials.c.person_id,
        sa.func.coalesce(people.c.name, credentials.c.label),
        sa.func.coalesce(people.c.admin, credentials.c.admin),
        sa.func.coalesce(credentials.c.person_id, credentials.c.made_by),
        credentials.c.expires_at,
        sa.func.coalesce(grants.c.author_id, credentials.c.author_id),
    )
    .select_from(_WITH_HOLDER.outerjoin(grants, grants.c.person_id == people.c.id))
    .where(credentials.c.hash == sa.bindparam("hash"), credentials.c.kind == sa.bindparam("kind"))
)


class Rights(NamedTuple):
    credential_id: int
    person_id: int | None
    name: str
    admin: bool
    author_ids: frozenset[int]
    answers_to: int | None


@dataclass(frozen=True)
class Token:
    """What may be shown of one."""

    id: int
    label: str
    person: str | None
    author: str | None
    admin: bool
    created_at: datetime
    made_by: str | None  # None for a paired browser's, or one made at the command line


def add_credential(connection: sa.Connection, kind: Kind, secret: str, life: timedelta | None, **owner: Any) -> int:
    new = credentials.insert().values(hash=digest(secret), kind=kind, expires_at=life and now() + life, **owner)
    credential_id: int = connection.execute(new.returning(credentials.c.id)).scalar_one()
    return credential_id


def rights_of(database: Database, kind: Kind, secret: str) -> Rights | None:
    """None for a secret that is wrong or has expired."""
    with database.read() as connection:
        rows = connection.execute(_RIGHTS, {"hash": digest(secret), "kind": kind}).all()  # one for each author reached
    if not rows:
        return None
    credential_id, person_id, name, admin, answers_to, expires_at, _ = rows[0]
    if expires_at and expires_at <= now():
        return None
    return Rights(credential_id, person_id, name, bool(admin), frozenset(row[-1] for row in rows) - {None}, answers_to)


def use_up(connection: sa.Connection, kind: Kind, secret: str) -> int | None:
    """Delete a one-time secret, and return its person's id if it was valid."""
    own = credentials.c
    spend = credentials.delete().where(own.hash == digest(secret), own.kind == kind, own.expires_at > now())
    person_id: int | None = connection.scalar(spend.returning(own.person_id))
    return person_id


def list_tokens(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> list[Token]:
    own, maker = credentials.c, people.alias()
    admin = sa.func.coalesce(people.c.admin, own.admin)
    query = sa.select(own.id, own.label, people.c.name, AUTHOR_NAME, admin, own.created_at, maker.c.name)
    query = query.select_from(_WITH_HOLDER.outerjoin(authors).outerjoin(maker, maker.c.id == own.made_by)).order_by(
        own.id
    )
    return [Token(*row) for row in connection.execute(query.where(own.kind == "token", *conditions))]


def delete_credentials(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> int:
    return connection.execute(credentials.delete().where(*conditions)).rowcount


def revoke_credentials(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> int:
    """Delete them, and remember the tokens among them."""
    gone = connection.execute(credentials.delete().where(*conditions).returning(*credentials.c["kind", "hash"])).all()
    record_revoked(connection, [hashed for kind, hashed in gone if kind == "token"])
    return len(gone)


def record_revoked(connection: sa.Connection, hashes: Iterable[str]) -> None:
    if rows := [{"hash": each} for each in hashes]:
        connection.execute(upsert(connection, revocations).on_conflict_do_nothing(), rows)


def may_reset_password(connection: sa.Connection, session: sa.ColumnElement[bool]) -> bool:
    return bool(connection.scalar(sa.select(credentials.c.id).where(session, credentials.c.resets_until > now())))


def end_reset(connection: sa.Connection, credential_id: int | None) -> None:
    connection.execute(credentials.update().where(credentials.c.id == credential_id).values(resets_until=None))


def reached_by_others_tokens(person_id: int) -> sa.ColumnElement[bool]:
    """A condition on authors: that someone else has made a script's token for them."""
    return sa.exists().where(credentials.c.author_id == authors.c.id, credentials.c.made_by.is_distinct_from(person_id))


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
