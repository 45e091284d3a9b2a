"""A restore brings back data, but no access that has been taken away since the backup."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa

from draftcast.store.authors import authors
from draftcast.store.credentials import credentials, digest, record_revoked, revocations
from draftcast.store.people import (
    Person,
    add_person,
    delete_grant,
    find_person,
    grants,
    list_people,
    people,
    update_person,
)
from draftcast.store.sources import delete_source, sources

_SESSION = [column for column in credentials.c if column.name != "id"]


@contextmanager
def keeping_access_withdrawn(connection: sa.Connection, restorer_id: int | None) -> Iterator[None]:
    """Around the replacement of every row, in its transaction. Whoever is in the backup stays signed in."""
    sessions = connection.execute(sa.select(*_SESSION).where(credentials.c.kind == "session")).mappings().all()
    revoked = set(connection.scalars(sa.select(revocations.c.hash)))
    valid = set(connection.scalars(sa.select(credentials.c.hash)))
    persons, accounts, granted = {person.id: person for person in list_people(connection)}, *_accounts(connection)
    tokens = dict(connection.execute(sa.select(sources.c.author_id, sources.c.token)).all())
    yield
    record_revoked(connection, revoked)
    same_people, new_ids = _settle_people(connection, persons, restorer_id, revoked)

    # Links and codes end without a record, so only those that were still valid here stay.
    connection.execute(credentials.delete().where(credentials.c.kind == "session"))
    for number, kind, hashed in connection.execute(sa.select(*credentials.c["id", "kind", "hash"])).all():
        if hashed in revoked if kind == "token" else hashed not in valid:
            connection.execute(credentials.delete().where(credentials.c.id == number))
    if kept := [{**each, "person_id": new_ids[each["person_id"]]} for each in sessions if each["person_id"] in new_ids]:
        connection.execute(credentials.insert(), kept)

    saved_accounts, saved_grants = _accounts(connection)
    same_accounts = {author_id for author_id, _ in accounts & saved_accounts}
    for person_id, author_id in saved_grants - granted:
        if person_id in same_people and author_id in same_accounts:
            delete_grant(connection, person_id, author_id)
    for author_id in same_accounts.intersection(connection.scalars(sa.select(sources.c.author_id))):
        if author_id in tokens:
            connection.execute(sources.update().where(sources.c.author_id == author_id).values(token=tokens[author_id]))
        else:
            delete_source(connection, author_id)


def _settle_people(
    connection: sa.Connection, persons: dict[int, Person], restorer_id: int | None, revoked: set[str]
) -> tuple[set[int], dict[int, int]]:
    """Returns which of the `persons` here before are in the backup, and the id that each who stays has now."""
    same_people, demoted = set(), []
    for saved in list_people(connection):
        present = persons.get(saved.id)
        if present and present.created_at == saved.created_at:
            same_people.add(saved.id)
            update_person(connection, saved.id, password_hash=present.password_hash)
            demoted += [saved.id] if saved.admin and not present.admin else []
        elif saved.password_hash and digest(saved.password_hash) in revoked:
            update_person(connection, saved.id, password_hash=None)
    new_ids = {each: each for each in same_people}
    if restorer_id in persons:
        new_ids |= _keep_admin(connection, persons[restorer_id], in_backup=restorer_id in same_people)
    if list_people(connection, people.c.admin, people.c.id.not_in(demoted)):  # a server must keep an admin
        connection.execute(people.update().where(people.c.id.in_(demoted)).values(admin=False))
    return same_people, new_ids


def _keep_admin(connection: sa.Connection, restorer: Person, *, in_backup: bool) -> dict[int, int]:
    """Whoever restores goes on as the backup's admin of their name, added if need be. Maps their id to that one's."""
    add_person(connection, restorer.name, admin=True)
    saved = find_person(connection, restorer.name)
    if not (saved and (in_backup or saved.admin)):
        return {}
    update_person(connection, saved.id, admin=True, password_hash=saved.password_hash or restorer.password_hash)
    return {restorer.id: saved.id}


def _accounts(connection: sa.Connection) -> list[set[tuple[Any, ...]]]:
    """Each account's id with the time it was added, which tells it from another server's; and the grants."""
    queries = sa.select(*authors.c["id", "created_at"]), sa.select(*grants.c["person_id", "author_id"])
    return [set(map(tuple, connection.execute(query))) for query in queries]
