"""What families cache between trainings, such as each post's embedding."""

from collections.abc import Mapping, Sequence

import sqlalchemy as sa

from draftcast.store.authors import author_column
from draftcast.store.database import in_chunks, metadata, upsert

vectors = sa.Table(
    "vectors",
    metadata,
    sa.Column("space", sa.Text, primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    author_column(index=True),  # null where made for the response model
    sa.Column("value", sa.LargeBinary, nullable=False),
)
_RECALL = sa.select(vectors.c.key, vectors.c.value).where(
    vectors.c.space == sa.bindparam("space"), vectors.c.key.in_(sa.bindparam("keys", expanding=True))
)


def get_vectors(connection: sa.Connection, space: str, keys: Sequence[str]) -> dict[str, bytes]:
    found = (connection.execute(_RECALL, {"space": space, "keys": some}) for some in in_chunks(list(keys)))
    return {key: value for rows in found for key, value in rows}


def put_vectors(connection: sa.Connection, space: str, values: Mapping[str, bytes], author_id: int | None) -> None:
    rows = [{"space": space, "key": key, "value": values[key], "author_id": author_id} for key in sorted(values)]
    if rows:
        connection.execute(upsert(connection, vectors).on_conflict_do_nothing(), rows)


def delete_shared_vectors(connection: sa.Connection) -> None:
    """Those that no one author owns, any of which may come from anyone's post."""
    connection.execute(vectors.delete().where(vectors.c.author_id.is_(None)))
