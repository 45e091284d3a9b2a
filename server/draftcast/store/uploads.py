"""Files on their way from a web worker to a job, kept in SQL because the two may share no disk.

An archive may hold private messages, so a file is read straight from here, and is deleted when its job ends.
"""

from bisect import bisect_right
from collections.abc import Collection
from datetime import timedelta
from functools import lru_cache
from itertools import accumulate
from typing import IO

import sqlalchemy as sa

from draftcast.errors import NotFoundError
from draftcast.store.database import Database, Moment, metadata, now
from draftcast.store.jobs import UNFINISHED, jobs
from draftcast.streams import Opener, opener_of

CHUNK_BYTES = 1 << 20
UPLOAD_GONE = "Uploaded files are deleted when their import ends. Upload them again."
UNCLAIMED_LIFE = timedelta(minutes=15)  # of a file whose request died before it made a job

uploads = sa.Table(
    "uploads",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("created_at", Moment, nullable=False, default=now),
    sa.Column("job_id", sa.Integer),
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


def give_to_job(connection: sa.Connection, upload_ids: Collection[int], job_id: int) -> None:
    connection.execute(uploads.update().where(uploads.c.id.in_(upload_ids)).values(job_id=job_id))


def open_upload(database: Database, upload_id: int) -> tuple[str, Opener]:
    """With the name that its sender gave it: text to show, never a path."""
    gone, own = NotFoundError(UPLOAD_GONE), upload_chunks.c.upload_id == upload_id
    with database.snapshot() as connection:
        name: str | None = connection.scalar(sa.select(uploads.c.name).where(uploads.c.id == upload_id))
        sizes = sa.select(sa.func.length(upload_chunks.c.data)).where(own).order_by(upload_chunks.c.position)
        starts = list(accumulate(connection.scalars(sizes), initial=0))
    if name is None:
        raise gone

    @lru_cache(maxsize=2)
    def chunk(position: int) -> bytes:
        with database.read() as connection:
            data = connection.scalar(sa.select(upload_chunks.c.data).where(own, upload_chunks.c.position == position))
        if data is None:
            raise gone
        return bytes(data)

    def read_at(place: int, most: int) -> bytes:
        position = bisect_right(starts, place) - 1
        return chunk(position)[place - starts[position] : place - starts[position] + most]

    return name, opener_of(read_at, starts[-1])


def forget_spent_uploads(database: Database) -> None:
    """Those whose job has ended, however it did, or has been deleted."""
    ended = uploads.c.job_id.not_in(sa.select(jobs.c.id).where(UNFINISHED)) & uploads.c.job_id.is_not(None)
    spent = ended | (uploads.c.job_id.is_(None) & (uploads.c.created_at < now() - UNCLAIMED_LIFE))
    with database.read() as connection:
        if not connection.scalar(sa.select(sa.exists().where(spent))):
            return
    with database.write() as connection:
        connection.execute(uploads.delete().where(spent))
    database.forget_deleted()
