"""Signing in: by a one-time link, or by name and password."""

from datetime import timedelta
from functools import cache

import sqlalchemy as sa

from draftcast.errors import InvalidInputError
from draftcast.services.application import Application
from draftcast.services.people.access import Access
from draftcast.services.people.roster import plain_name
from draftcast.services.people.tokens import new_secret
from draftcast.store.credentials import add_credential, credentials, delete_credentials, use_up
from draftcast.store.people import find_person, update_person

SESSION_LIFE = timedelta(days=90)
LINK_LIFE = timedelta(days=7)
SHORTEST_PASSWORD = 10


def sign_in_link(app: Application, person_id: int, address: str) -> str:
    """Works once, and replaces the person's earlier link. `address` serves where no public one is set."""
    secret = new_secret()
    with app.database.write() as connection:
        delete_credentials(connection, credentials.c.kind == "link", credentials.c.person_id == person_id)
        add_credential(connection, "link", secret, LINK_LIFE, person_id=person_id)
    return f"{(app.settings.public_url or address).rstrip('/')}/sign-in/{secret}"


def sign_in_by_link(app: Application, secret: str) -> str | None:
    """A new session's secret, or None for a link that is wrong, used or expired."""
    with app.database.write() as connection:
        person_id = use_up(connection, "link", secret)
        return None if person_id is None else _open_session(connection, person_id)


def sign_in_by_password(app: Application, name: str, password: str) -> str | None:
    from werkzeug.security import check_password_hash

    with app.database.read() as connection:
        person = find_person(connection, plain_name(name))
    # An unknown name takes as long as a wrong password, so that timing does not tell who has an account.
    matches = check_password_hash((person and person.password_hash) or _nobodys_hash(), password)
    if not (person and matches):
        return None
    with app.database.write() as connection:
        return _open_session(connection, person.id)


def set_password(app: Application, access: Access, password: str) -> None:
    """Also ends the person's other sessions."""
    from werkzeug.security import generate_password_hash

    person_id = access.require_session()
    if len(password) < SHORTEST_PASSWORD:
        raise InvalidInputError(f"Choose a password of {SHORTEST_PASSWORD} characters or more.")
    password_hash = generate_password_hash(password)
    with app.database.write() as connection:
        update_person(connection, person_id, password_hash=password_hash)
        others = (credentials.c.person_id == person_id) & (credentials.c.id != access.credential_id)
        delete_credentials(connection, others, credentials.c.kind == "session")


def sign_out(app: Application, access: Access) -> None:
    with app.database.write() as connection:
        delete_credentials(connection, credentials.c.id == access.credential_id, credentials.c.kind == "session")


def _open_session(connection: sa.Connection, person_id: int) -> str:
    secret = new_secret()
    add_credential(connection, "session", secret, SESSION_LIFE, person_id=person_id)
    return secret


@cache
def _nobodys_hash() -> str:
    from werkzeug.security import generate_password_hash

    return generate_password_hash(new_secret())
