"""A name that was granted ahead of its import is a reservation: a row of `authors` that is not yet an account."""

import sqlalchemy as sa

from draftcast.store.authors import authors
from draftcast.store.credentials import credentials
from draftcast.store.people import grants
from draftcast.store.sources import sources

RESERVED = (authors.c.revision == 0) & ~sa.exists().where(sources.c.author_id == authors.c.id)
_HELD = sa.exists().where(grants.c.author_id == authors.c.id) | sa.exists().where(
    credentials.c.author_id == authors.c.id
)
LAPSED = RESERVED & ~_HELD  # no grant or token is left, so the name is free again


def delete_if_lapsed(connection: sa.Connection, author_id: int) -> None:
    connection.execute(authors.delete().where(authors.c.id == author_id, LAPSED))
