"""Accounts: finding one by name, what its owner chooses for it, and deleting it."""

import sqlalchemy as sa

from draftcast.errors import DraftcastError, ForbiddenError, InvalidInputError, NotFoundError
from draftcast.history.handles import names_network, parse_author
from draftcast.posts import Author
from draftcast.services.application import Application
from draftcast.services.people.access import OWNER, Access
from draftcast.store import authors as stored
from draftcast.store.authors import StoredAuthor, authors, find_author, list_authors, proper_name
from draftcast.store.people import add_grant, note_added
from draftcast.store.reservations import LAPSED, RESERVED


def visible_authors(
    connection: sa.Connection, access: Access, *conditions: sa.ColumnElement[bool]
) -> list[StoredAuthor]:
    """A name that is only reserved is no account yet, and shows only to those who hold it."""
    granted = authors.c.id.in_(access.author_ids)
    return list_authors(connection, (granted | ~RESERVED) if access.admin else granted, *conditions)


def resolve_name(app: Application, name: str, access: Access = OWNER) -> Author:
    """A name that spells out its network need not be stored. A bare handle must fit exactly one reachable author."""
    parsed = proper_name(app.database, parse_author(name))
    if names_network(name):
        return parsed
    handle, column = parsed.handle, authors.c.handle
    shortened = column.startswith(f"{handle}.", autoescape=True) | column.startswith(f"{handle}@", autoescape=True)
    with app.database.read() as connection:
        reached = ~LAPSED if access.admin else authors.c.id.in_(access.author_ids)
        fits = (fit & kind for kind in (~RESERVED, RESERVED) for fit in (column == handle, shortened))
        found = next(filter(None, (list_authors(connection, reached, fit) for fit in fits)), [])
    if len(found) > 1:
        raise InvalidInputError(f"'{handle}' could be {' or '.join(map(str, found))}. Give the whole name.")
    if not found:
        raise unreachable(handle, access)
    return found[0].author


def named_author(app: Application, name: str, access: Access = OWNER) -> StoredAuthor:
    author = resolve_name(app, name, access)
    with app.database.read() as connection:
        found = find_author(connection, author)
    if found is None or not access.reaches(found.id):
        raise unreachable(author, access)
    return found


def author_to_grant(app: Application, name: str) -> StoredAuthor:
    """For an admin, who may hand out an account before its posts are imported. That reserves its name."""
    author = resolve_name(app, name)
    with app.database.write() as connection:
        return claim_author(connection, author, OWNER)


def unreachable(author: Author | str, access: Access) -> DraftcastError:
    """Only an admin learns whether the account exists."""
    if access.admin:
        return NotFoundError(f"There is no author {author} here. Import their posts first, or check the spelling.")
    return ForbiddenError(f"{author} is not among your accounts on this server. Add it, or ask an admin to grant it.")


def claim_author(connection: sa.Connection, author: Author, access: Access) -> StoredAuthor:
    """The author to import into. A new one is granted to the person who adds it."""
    found = find_author(connection, author)
    if found and access.reaches(found.id):
        if access.person_id is not None and list_authors(connection, authors.c.id == found.id, RESERVED):
            note_added(connection, access.person_id, found.id)
        return found
    if found and not list_authors(connection, authors.c.id == found.id, LAPSED):
        raise ForbiddenError(f"{author} is someone else's account on this server. Ask an admin to grant it to you.")
    if not access.admin and access.person_id is None:
        raise ForbiddenError(f"This token is for one author, and may not add {author}.")
    added = stored.ensure_author(connection, author)
    if access.person_id is not None:
        add_grant(connection, access.person_id, added.id)
        note_added(connection, access.person_id, added.id)
    return added
