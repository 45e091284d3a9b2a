"""A restore brings back data, but no access that has been taken away since the backup."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa

from draftcast.store.authors import authors
from draftcast.store.credentials import credentials, digest, record_revoked, revocations
from draftcast.store.people import delete_grant, grants, list_people, people, update_person
from draftcast.store.sources import delete_source, sources


@contextmanager
def keeping_access_withdrawn(connection: sa.Connection) -> Iterator[None]:
    """Around the replacement of every row, in its transaction."""
    revoked = set(connection.scalars(sa.select(revocations.c.hash)))
    valid = set(connection.scalars(sa.select(credentials.c.hash)))
    persons, accounts, granted = {person.id: person for person in list_people(connection)}, *_accounts(connection)
    tokens = dict(connection.execute(sa.select(sources.c.author_id, sources.c.token)).all())
    yield
    record_revoked(connection, revoked)

    same_people, demoted = set(), []
    for saved in list_people(connection):
        present = persons.get(saved.id)
        if present and present.created_at == saved.created_at:
            same_people.add(saved.id)
            update_person(connection, saved.id, password_hash=present.password_hash)
            demoted += [saved.id] if saved.admin and not present.admin else []
        elif saved.password_hash and digest(saved.password_hash) in revoked:
            update_person(connection, saved.id, password_hash=None)
    if list_people(connection, people.c.admin, people.c.id.not_in(demoted)):  # a server must keep an admin
        connection.execute(people.update().where(people.c.id.in_(demoted)).values(admin=False))

    # Sessions, links and codes end without a record, so only those that were still valid here stay.
    for number, kind, hashed in connection.execute(sa.select(*credentials.c["id", "kind", "hash"])).all():
        if hashed in revoked if kind == "token" else hashed not in valid:
            connection.execute(credentials.delete().where(credentials.c.id == number))
    connection.execute(credentials.update().values(resets_until=None))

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


def _accounts(connection: sa.Connection) -> list[set[tuple[Any, ...]]]:
    """Each account's id with the time it was added, which tells it from another server's; and the grants."""
    queries = sa.select(*authors.c["id", "created_at"]), sa.select(*grants.c["person_id", "author_id"])
    return [set(map(tuple, connection.execute(query))) for query in queries]
