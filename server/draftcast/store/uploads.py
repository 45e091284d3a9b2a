"""Files on their way from a web worker to a job, kept in SQL because the two may share no disk."""

from collections.abc import Collection
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import IO

import sqlalchemy as sa

from draftcast.errors import NotFoundError
from draftcast.store.database import Database, Moment, metadata, now

CHUNK_BYTES = 1 << 20

uploads = sa.Table(
    "uploads",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("created_at", Moment, nullable=False, default=now),
    sqlite_autoincrement=True,
)
upload_chunks = sa.Table(
    "upload_chunks",
    metadata,
    sa.Column("upload_id", sa.ForeignKey(uploads.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True),
    sa.Column("data", sa.LargeBinary, nullable=False),
)


def put_upload(database: Database, name: str, stream: IO[bytes]) -> int:
    """A transaction per chunk, so that a slow upload holds no lock."""
    with database.write() as connection:
        new = uploads.insert().values(name=name.replace("\0", ""))
        upload_id: int = connection.execute(new.returning(uploads.c.id)).scalar_one()
    for position, data in enumerate(iter(lambda: stream.read(CHUNK_BYTES), b"")):
        with database.write() as connection:
            connection.execute(upload_chunks.insert().values(upload_id=upload_id, position=position, data=data))
    return upload_id


def get_upload(database: Database, upload_id: int, target: Path) -> str:
    """Write the file to `target`, and return the name that its sender gave it: text to show, never a path."""
    chunk = sa.select(upload_chunks.c.data).where(upload_chunks.c.upload_id == upload_id)
    with database.snapshot() as connection, target.open("wb") as file:
        name: str | None = connection.scalar(sa.select(uploads.c.name).where(uploads.c.id == upload_id))
        if name is None:
            raise NotFoundError("The uploaded file is no longer kept. Upload it again.")
        for position in count():
            if (data := connection.scalar(chunk.where(upload_chunks.c.position == position))) is None:
                break
            file.write(data)
    return name


def delete_uploads(connection: sa.Connection, upload_ids: Collection[int]) -> None:
    connection.execute(uploads.delete().where(uploads.c.id.in_(upload_ids)))


def prune_uploads(connection: sa.Connection, before: datetime) -> None:
    connection.execute(uploads.delete().where(uploads.c.created_at < before))
