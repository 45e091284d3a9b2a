"""API tokens, and the one-time codes that give a browser extension one."""

import secrets
from typing import Any

import sqlalchemy as sa

from draftcast.errors import NotFoundError
from draftcast.services.application import Application
from draftcast.services.people.access import Access
from draftcast.store.credentials import Token, add_credential, credentials, list_tokens, revoke_credentials

TOKEN_PREFIX = "dc_"  # lets logs and secret scanners recognise one


def new_secret() -> str:
    return TOKEN_PREFIX + secrets.token_urlsafe(32)


def create_token(app: Application, label: str = "", **owner: Any) -> str:
    """`owner` is one of `person_id`, `author_id` and `admin`, and may add `made_by`."""
    with app.database.write() as connection:
        return add_token(connection, label, **owner)


def add_token(connection: sa.Connection, label: str, **owner: Any) -> str:
    secret = new_secret()
    add_credential(connection, "token", secret, None, label=label, **owner)
    return secret


def visible_tokens(app: Application, access: Access) -> list[Token]:
    with app.database.read() as connection:
        return list_tokens(connection, _managed_by(access))


def revoke_token(app: Application, access: Access, token_id: int) -> None:
    with app.database.write() as connection:
        which = (credentials.c.id == token_id) & (credentials.c.kind == "token")
        if not revoke_credentials(connection, which, _managed_by(access)):
            raise NotFoundError(f"You have no token numbered {token_id}.")


def _managed_by(access: Access) -> sa.ColumnElement[bool]:
    if access.admin:
        return sa.true()
    if access.person_id is None:
        return credentials.c.id == access.credential_id
    return credentials.c.person_id == access.person_id
