"""Who may sign in, and which accounts each of them reaches."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from draftcast.errors import InvalidInputError, NotFoundError
from draftcast.services.accounts.naming import author_to_grant, named_author, resolve_name
from draftcast.services.application import Application
from draftcast.store import people as stored
from draftcast.store.authors import StoredAuthor, ensure_author, list_authors
from draftcast.store.credentials import credentials, digest, record_revoked, revoke_credentials
from draftcast.store.people import Person, people
from draftcast.store.reservations import RESERVED, delete_if_lapsed
from draftcast.store.uploads import forget_spent_uploads

FIRST_ADMIN = "admin"
LONGEST_NAME = 100


@dataclass(frozen=True)
class ListedPerson:
    """What may be shown of a person."""

    id: int
    name: str
    admin: bool
    has_password: bool
    authors: list[str]
    not_imported: list[str]  # those of them granted ahead of their import, or mistyped
    created_at: datetime


def plain_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).lower().split())


def listed_people(app: Application) -> list[ListedPerson]:
    with app.database.snapshot() as connection:
        everyone, grants = stored.list_people(connection), stored.list_grants(connection)
        reserved = set(map(str, list_authors(connection, RESERVED)))
    granted: dict[int, list[str]] = {person.id: [] for person in everyone}
    for person_id, author in grants:
        granted[person_id].append(author)
    return [
        ListedPerson(
            each.id,
            each.name,
            each.admin,
            each.password_hash is not None,
            granted[each.id],
            [name for name in granted[each.id] if name in reserved],
            each.created_at,
        )
        for each in everyone
    ]


def first_admin(app: Application) -> Person:
    """Made on first use."""
    with app.database.write() as connection:
        if not stored.list_people(connection, people.c.admin):
            stored.add_person(connection, FIRST_ADMIN, admin=True)
        return stored.list_people(connection, people.c.admin)[0]


def named_person(app: Application, name: str | None) -> Person:
    """Without a name, the first admin."""
    if name is None:
        return first_admin(app)
    with app.database.read() as connection:
        person = stored.find_person(connection, plain_name(name))
    if person is None:
        raise NotFoundError(f"Nobody here is called '{name}'.", command_line="`draftcast people list` shows who is.")
    return person


def numbered_person(app: Application, person_id: int) -> Person:
    with app.database.read() as connection:
        found = stored.list_people(connection, people.c.id == person_id)
    if not found:
        raise NotFoundError(f"Nobody here has the number {person_id}.")
    return found[0]


def add_person(app: Application, name: str, *, admin: bool = False, authors: Iterable[str] = ()) -> Person:
    name = plain_name(name)
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
        raise InvalidInputError(f"Give a name or an email address of 1 to {LONGEST_NAME} printable characters.")
    to_grant = [resolve_name(app, author) for author in authors]
    if not admin:
        first_admin(app)  # so that nobody else takes its name
    with app.database.write() as connection:
        person = stored.add_person(connection, name, admin)
        if person is None:
            raise InvalidInputError(f"Someone is already called '{name}'. Send them a new link, or use another name.")
        for author in to_grant:
            stored.add_grant(connection, person.id, ensure_author(connection, author).id)
    return person


def set_admin(app: Application, person: Person, admin: bool) -> None:
    with app.database.write() as connection:
        if not admin:
            keep_an_admin(connection, person.id)
            revoke_credentials(connection, credentials.c.made_by == person.id)
        stored.update_person(connection, person.id, admin=admin)


def remove_person(app: Application, person: Person) -> None:
    """With their sessions and grants, and the tokens that they hold or made. The accounts that they reached stay."""
    with app.database.write(alone=True) as connection:
        dismiss(connection, person.id)
    forget_spent_uploads(app.database)  # their jobs went with them


def dismiss(connection: sa.Connection, person_id: int) -> None:
    """Delete a person, and revoke every secret that they know."""
    keep_an_admin(connection, person_id)
    revoke_credentials(connection, (credentials.c.person_id == person_id) | (credentials.c.made_by == person_id))
    leaving = stored.list_people(connection, people.c.id == person_id)
    record_revoked(connection, [digest(person.password_hash) for person in leaving if person.password_hash])
    stored.delete_person(connection, person_id)


def set_grant(app: Application, person: Person, name: str, granted: bool) -> StoredAuthor:
    author = author_to_grant(app, name) if granted else named_author(app, name)
    with app.database.write(alone=not granted) as connection:
        (stored.add_grant if granted else stored.delete_grant)(connection, person.id, author.id)
        delete_if_lapsed(connection, author.id)
    return author


def keep_an_admin(connection: sa.Connection, leaving_id: int) -> None:
    if stored.lock_admins(connection) == [leaving_id]:
        raise InvalidInputError("That would leave no admin. Make someone else an admin first.")
