"""The one-time codes that give a browser extension its token."""

import secrets
from datetime import timedelta

from draftcast.services.application import Application
from draftcast.services.people.access import access_of_person
from draftcast.services.people.tokens import add_token
from draftcast.store.credentials import add_credential, credentials, delete_credentials, use_up

PAIRING_LIFE = timedelta(minutes=10)
CODE_LETTERS, CODE_LENGTH = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ", 8  # 40 bits, without 0, O, 1 and I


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
        return add_token(connection, label, person_id=person_id), access_of_person(connection, person_id).name
