"""Signing in: by a one-time link, or by name and password."""

from datetime import datetime, timedelta
from functools import cache

import sqlalchemy as sa
from werkzeug.security import check_password_hash, generate_password_hash

from draftcast.errors import ForbiddenError, InvalidInputError
from draftcast.services.application import Application
from draftcast.services.people.access import Access
from draftcast.services.people.roster import plain_name
from draftcast.services.people.tokens import TOKEN_PREFIX, new_secret
from draftcast.store.credentials import (
    add_credential,
    credentials,
    delete_credentials,
    digest,
    end_reset,
    may_reset_password,
    use_up,
)
from draftcast.store.database import now
from draftcast.store.people import find_person, list_people, people, update_person

SESSION_LIFE = timedelta(days=90)
LINK_LIFE = timedelta(days=7)
RESET_TIME = timedelta(hours=1)  # after signing in by a link, to replace a forgotten password
SHORTEST_PASSWORD = 10


def sign_in_link(app: Application, person_id: int, address: str, *, made_by: int | None = None) -> str:
    """Works once, and replaces the person's earlier link. `address` serves where no public one is set."""
    secret = new_secret()
    with app.database.write() as connection:
        delete_credentials(connection, credentials.c.kind == "link", credentials.c.person_id == person_id)
        add_credential(connection, "link", secret, LINK_LIFE, person_id=person_id, made_by=made_by)
    return f"{(app.settings.public_url or address).rstrip('/')}/sign-in/{secret}"


def sign_in_by_link(app: Application, secret: str, visit: str = "") -> str | None:
    """A new session's secret, or None for a link that is wrong, used or expired.

    `visit` is a secret of the one page that sends the link. While the session is fresh, that page gets it again, since
    a browser drops the answer to the first click of two.
    """
    session = TOKEN_PREFIX + digest(f"{secret} {visit or new_secret()}")
    with app.database.write() as connection:
        if person_id := use_up(connection, "link", secret):
            return _open_session(connection, person_id, session, now() + RESET_TIME)
        return session if may_reset_password(connection, credentials.c.hash == digest(session)) else None


def sign_in_by_password(app: Application, name: str, password: str) -> str | None:
    with app.database.read() as connection:
        person = find_person(connection, plain_name(name))
    # An unknown name takes as long as a wrong password, so that timing does not tell who has an account.
    matches = check_password_hash((person and person.password_hash) or _nobodys_hash(), password)
    if not (person and matches):
        return None
    with app.database.write() as connection:
        return _open_session(connection, person.id, new_secret())


def password_to_give(app: Application, access: Access) -> str | None:
    """The hash of the password that this caller must give in order to change it."""
    with app.database.read() as connection:
        found = list_people(connection, people.c.id == access.person_id)
        fresh = may_reset_password(connection, credentials.c.id == access.credential_id)
    return found[0].password_hash if found and not fresh else None


def set_password(app: Application, access: Access, password: str, current: str = "") -> None:
    """Also ends the person's other sessions, and their unused link and pairing code."""
    person_id = access.require_session()
    if (needed := password_to_give(app, access)) and not check_password_hash(needed, current):
        raise ForbiddenError("Give your current password. If you have forgotten it, ask an admin for a sign-in link.")
    if len(password) < SHORTEST_PASSWORD:
        raise InvalidInputError(f"Choose a password of {SHORTEST_PASSWORD} characters or more.")
    password_hash = generate_password_hash(password)
    with app.database.write() as connection:
        update_person(connection, person_id, password_hash=password_hash)
        others = (credentials.c.person_id == person_id) & (credentials.c.id != access.credential_id)
        delete_credentials(connection, others, credentials.c.kind != "token")
        end_reset(connection, access.credential_id)


def sign_out(app: Application, access: Access) -> None:
    with app.database.write() as connection:
        delete_credentials(connection, credentials.c.id == access.credential_id, credentials.c.kind == "session")


def _open_session(connection: sa.Connection, person_id: int, secret: str, resets_until: datetime | None = None) -> str:
    add_credential(connection, "session", secret, SESSION_LIFE, person_id=person_id, resets_until=resets_until)
    return secret


@cache
def _nobodys_hash() -> str:
    return generate_password_hash(new_secret())
