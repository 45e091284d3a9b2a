"""People, and the authors that each has been granted."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from draftcast.store.authors import AUTHOR_NAME, author_column, authors
from draftcast.store.database import Moment, in_chunks, metadata, now, upsert

people = sa.Table(
    "people",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("name", sa.Text, nullable=False, unique=True),
    sa.Column("admin", sa.Boolean, nullable=False),
    sa.Column("password_hash", sa.Text),
    sa.Column("created_at", Moment, nullable=False, default=now),
    sqlite_autoincrement=True,
)


def person_column(**options: Any) -> sa.Column[int]:
    """For a table whose rows go when their person is removed."""
    return sa.Column("person_id", sa.ForeignKey(people.c.id, ondelete="CASCADE"), **options)


grants = sa.Table(
    "grants",
    metadata,
    person_column(primary_key=True),
    author_column(primary_key=True, index=True),
    sa.Column("added", sa.Boolean, nullable=False, server_default=sa.false()),  # all of its posts, by this person
)


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    admin: bool
    password_hash: str | None = field(repr=False)
    created_at: datetime


def list_people(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> list[Person]:
    return [Person(*row) for row in connection.execute(sa.select(people).where(*conditions).order_by(people.c.id))]


def find_person(connection: sa.Connection, name: str) -> Person | None:
    return next(iter(list_people(connection, people.c.name == name)), None)


def add_person(connection: sa.Connection, name: str, admin: bool) -> Person | None:
    """None where the name is taken."""
    new = upsert(connection, people).values(name=name, admin=admin).on_conflict_do_nothing()
    row = connection.execute(new.returning(people)).first()
    return Person(*row) if row else None


def update_person(connection: sa.Connection, person_id: int, **values: Any) -> None:
    connection.execute(people.update().where(people.c.id == person_id).values(**values))


def delete_person(connection: sa.Connection, person_id: int) -> None:
    connection.execute(people.delete().where(people.c.id == person_id))


def add_grant(connection: sa.Connection, person_id: int, author_id: int) -> None:
    new = upsert(connection, grants).values(person_id=person_id, author_id=author_id)
    connection.execute(new.on_conflict_do_nothing())


def note_added(connection: sa.Connection, person_id: int, author_id: int) -> None:
    """That the person is the one who brings the account's posts."""
    own = (grants.c.person_id == person_id) & (grants.c.author_id == author_id)
    connection.execute(grants.update().where(own).values(added=True))


def note_others_posts(connection: sa.Connection, author_ids: list[int], person_id: int | None) -> None:
    """Someone has added posts to these accounts, so they are no longer all of anyone else's adding."""
    for chunk in in_chunks(author_ids):
        real = sa.select(authors.c.id).where(authors.c.id.in_(chunk), ~authors.c.made_up)
        others = grants.c.author_id.in_(real) & grants.c.person_id.is_distinct_from(person_id)
        connection.execute(grants.update().where(grants.c.added, others).values(added=False))


def delete_grant(connection: sa.Connection, person_id: int, author_id: int) -> None:
    connection.execute(grants.delete().where(grants.c.person_id == person_id, grants.c.author_id == author_id))


def list_grants(connection: sa.Connection) -> list[tuple[int, str]]:
    """Each as the person's id and the author's name."""
    query = sa.select(grants.c.person_id, AUTHOR_NAME).select_from(grants.join(authors)).order_by(AUTHOR_NAME)
    return [(person_id, author) for person_id, author in connection.execute(query)]


def granted_ids(connection: sa.Connection, person_id: int) -> frozenset[int]:
    return frozenset(connection.scalars(sa.select(grants.c.author_id).where(grants.c.person_id == person_id)))


def holds(author_id: int) -> sa.ColumnElement[bool]:
    """A condition on people: that they have been granted the author."""
    return people.c.id.in_(sa.select(grants.c.person_id).where(grants.c.author_id == author_id))


def added_by(person_id: int) -> sa.ColumnElement[bool]:
    """A condition on authors."""
    return authors.c.id.in_(sa.select(grants.c.author_id).where(grants.c.person_id == person_id, grants.c.added))


def granted_to_others(person_id: int) -> sa.ColumnElement[bool]:
    """A condition on authors: that someone else has been granted them."""
    return authors.c.id.in_(sa.select(grants.c.author_id).where(grants.c.person_id != person_id))


def lock_admins(connection: sa.Connection) -> list[int]:
    """Their ids. No other transaction can change them until this one ends."""
    return list(connection.scalars(sa.select(people.c.id).where(people.c.admin).with_for_update()))
