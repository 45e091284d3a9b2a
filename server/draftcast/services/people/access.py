"""What a caller may reach."""

from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from draftcast.errors import ForbiddenError
from draftcast.services.application import Application
from draftcast.store.credentials import Kind, rights_of
from draftcast.store.people import granted_ids, list_people, people


@dataclass(frozen=True)
class Access:
    name: str
    admin: bool = False
    person_id: int | None = None  # None for a token made for one author or for scripts
    author_ids: frozenset[int] = frozenset()  # those granted; an admin reaches the others too
    credential_id: int | None = None
    is_session: bool = False
    answers_to: int | None = None  # the person, or the one who made the script's token

    def reaches(self, author_id: int | None) -> bool:
        return self.admin or author_id in self.author_ids

    def require_admin(self) -> None:
        if not self.admin:
            raise ForbiddenError("Only an admin may do that.")

    def require_session(self) -> int:
        """The person's id. A token may not make its person new credentials, or it could outlive its revocation."""
        if self.person_id is None or not self.is_session:
            raise ForbiddenError("A token may not do that. Sign in to the dashboard.")
        return self.person_id

    def as_json(self) -> dict[str, Any]:
        return {"name": self.name, "admin": self.admin, "person": self.person_id, "authors": sorted(self.author_ids)}

    @classmethod
    def from_json(cls, value: dict[str, Any]) -> "Access":
        return cls(value["name"], value["admin"], value["person"], frozenset(value["authors"]))


OWNER = Access("the command line", admin=True)  # whoever can run commands can read the database anyway


def authenticate(app: Application, kind: Kind, secret: str) -> Access | None:
    """Read afresh each time, so that revoking takes effect at once."""
    if (rights := rights_of(app.database, kind, secret)) is None:
        return None
    return Access(**rights._asdict(), is_session=kind == "session")


def access_of_person(connection: sa.Connection, person_id: int | None) -> Access:
    found = list_people(connection, people.c.id == person_id)
    if not found:
        raise ForbiddenError("The person who asked for this has been removed.")
    return Access(found[0].name, found[0].admin, found[0].id, granted_ids(connection, found[0].id))
