"""API tokens, and the one-time codes that give a browser extension one."""

import secrets
from datetime import timedelta
from typing import Any

import sqlalchemy as sa

from draftcast.errors import NotFoundError
from draftcast.services.access import Access, access_of_person
from draftcast.services.application import Application
from draftcast.store.credentials import Token, add_credential, credentials, delete_credentials, list_tokens, use_up

TOKEN_PREFIX = "dc_"  # lets logs and secret scanners recognise one
PAIRING_LIFE = timedelta(minutes=10)
CODE_LETTERS, CODE_LENGTH = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ", 8  # 40 bits, without 0, O, 1 and I


def new_secret() -> str:
    return TOKEN_PREFIX + secrets.token_urlsafe(32)


def create_token(app: Application, label: str = "", **owner: Any) -> str:
    """`owner` is one of `person_id`, `author_id` and `admin`."""
    with app.database.write() as connection:
        return _add_token(connection, label, **owner)


def _add_token(connection: sa.Connection, label: str, **owner: Any) -> str:
    secret = new_secret()
    add_credential(connection, "token", secret, None, label=label, **owner)
    return secret


def visible_tokens(app: Application, access: Access) -> list[Token]:
    with app.database.read() as connection:
        return list_tokens(connection, _managed_by(access))


def revoke_token(app: Application, access: Access, token_id: int) -> None:
    with app.database.write() as connection:
        which = (credentials.c.id == token_id) & (credentials.c.kind == "token")
        if not delete_credentials(connection, which, _managed_by(access)):
            raise NotFoundError(f"You have no token numbered {token_id}.")


def _managed_by(access: Access) -> sa.ColumnElement[bool]:
    if access.admin:
        return sa.true()
    if access.person_id is None:
        return credentials.c.id == access.credential_id
    return credentials.c.person_id == access.person_id


def create_pairing_code(app: Application, person_id: int) -> str:
    """It replaces the person's earlier code, so that few are ever there to guess."""
    code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
    with app.database.write() as connection:
        delete_credentials(connection, credentials.c.kind == "pairing", credentials.c.person_id == person_id)
        add_credential(connection, "pairing", code, PAIRING_LIFE, person_id=person_id)
    return f"{code[:4]}-{code[4:]}"


def pair(app: Application, code: str, label: str) -> tuple[str, str] | None:
    """A new token and its person's name, or None for a code that is wrong, used or expired."""
    with app.database.write() as connection:
        person_id = use_up(connection, "pairing", "".join(filter(str.isalnum, code.upper())))
        if person_id is None:
            return None
        return _add_token(connection, label, person_id=person_id), access_of_person(connection, person_id).name
