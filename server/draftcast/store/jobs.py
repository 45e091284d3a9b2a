"""Jobs as rows: what is asked for, who holds each one's lease, and how it ended."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import IntEnum
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from draftcast.store.authors import AUTHOR_NAME, author_column, authors
from draftcast.store.database import Moment, in_chunks, metadata, now, upsert
from draftcast.store.people import person_column

State = Literal["queued", "running", "done", "failed"]

MOST_LOSSES = 3
KEPT = timedelta(days=14)  # once finished
CANCELLED = "cancelled"  # the error of a job that failed only because someone stopped it


class Priority(IntEnum):
    """Each has a queue of its name."""

    URGENT = 0  # someone is watching: an import, a first model
    NORMAL = 1
    BULK = 2


jobs = sa.Table(
    "jobs",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("key", sa.Text, nullable=False),
    author_column(index=True),
    person_column(index=True),
    sa.Column("payload", sa.JSON, nullable=False),
    sa.Column("stamp", sa.Text),
    sa.Column("priority", sa.Integer, nullable=False),
    sa.Column("state", sa.Text, nullable=False, default="queued"),
    sa.Column("attempts", sa.Integer, nullable=False, default=0),
    sa.Column("losses", sa.Integer, nullable=False, server_default="0"),
    sa.Column("worker", sa.Text),
    sa.Column("lease_until", Moment),
    sa.Column("progress", sa.JSON),
    sa.Column("result", sa.JSON),
    sa.Column("error", sa.Text),
    sa.Column("message", sa.Text),
    sa.Column("plugin", sa.Text),
    sa.Column("created_at", Moment, nullable=False, default=now),
    sa.Column("started_at", Moment),
    sa.Column("finished_at", Moment),
    sa.Index(None, "state", "priority", "id"),
    sqlite_autoincrement=True,
)
_QUEUED, _RUNNING = sa.text("state = 'queued'"), sa.text("state = 'running'")
sa.Index("one_queued_job_per_key", jobs.c.key, unique=True, sqlite_where=_QUEUED, postgresql_where=_QUEUED)
sa.Index("one_running_job_per_key", jobs.c.key, unique=True, sqlite_where=_RUNNING, postgresql_where=_RUNNING)

UNFINISHED = jobs.c.state.in_(["queued", "running"])
_other = jobs.alias()
_HAS_SUCCESSOR = jobs.c.key.in_(sa.select(_other.c.key).where(_other.c.state == "queued"))
_CLAIMABLE = (jobs.c.state == "queued") & jobs.c.key.not_in(sa.select(_other.c.key).where(_other.c.state == "running"))


@dataclass(frozen=True)
class Job:
    id: int
    kind: str
    key: str  # jobs with one key are the same work: one may wait while another runs
    author_id: int | None
    person_id: int | None  # who asked
    payload: dict[str, Any]
    stamp: str | None  # the state of its input when last asked for
    priority: int  # the lowest runs first
    state: State
    attempts: int
    losses: int  # the attempts whose worker vanished
    worker: str | None
    lease_until: datetime | None
    progress: dict[str, Any] | None
    result: dict[str, Any] | None
    error: str | None  # a code
    message: str | None
    plugin: str | None  # the one to blame
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None
    author: str | None

    @property
    def description(self) -> str:
        """Such as "train x:nasa"."""
        whole_server = {"train": "the response model", "retrain": "stale models", "import": "uploaded files"}
        return f"{self.kind} {self.author or whole_server.get(self.kind, '')}".rstrip()


def list_jobs(connection: sa.Connection, *conditions: sa.ColumnElement[bool], limit: int | None = None) -> list[Job]:
    """The running first, then the newest."""
    query = sa.select(jobs, AUTHOR_NAME).select_from(jobs.outerjoin(authors)).where(*conditions)
    query = query.order_by(jobs.c.state != "running", jobs.c.id.desc()).limit(limit)
    return [Job(*row) for row in connection.execute(query)]


def find_job(connection: sa.Connection, job_id: int) -> Job | None:
    return next(iter(list_jobs(connection, jobs.c.id == job_id)), None)


def add_job(connection: sa.Connection, *, key: str, stamp: str | None, priority: int, **values: Any) -> int:
    """Joins the job that waits under this key, or the one running on the very same input."""
    if stamp is not None:
        running = sa.select(jobs.c.id).where(jobs.c.key == key, jobs.c.state == "running", jobs.c.stamp == stamp)
        if found := connection.scalar(running):
            return int(found)
    new = upsert(connection, jobs).values(key=key, stamp=stamp, priority=priority, **values)
    sooner = sa.case((jobs.c.priority < priority, jobs.c.priority), else_=priority)
    changes = {"priority": sooner, "stamp": stamp} | ({"payload": new.excluded.payload} if values["payload"] else {})
    joined = new.on_conflict_do_update(index_elements=["key"], index_where=_QUEUED, set_=changes)
    return int(connection.execute(joined.returning(jobs.c.id)).scalar_one())


class Standing(NamedTuple):
    """Where a job stands, which is quick to read for many."""

    id: int
    state: State
    attempts: int
    priority: int
    error: str | None


_STANDINGS = sa.select(*(jobs.c[name] for name in Standing._fields)).order_by(jobs.c.priority, jobs.c.id)


def claimable(
    connection: sa.Connection, *conditions: sa.ColumnElement[bool], limit: int | None = None
) -> list[Standing]:
    """The jobs that could start now, in the order that they should."""
    return [Standing(*row) for row in connection.execute(_STANDINGS.where(_CLAIMABLE, *conditions).limit(limit))]


def standings(connection: sa.Connection, job_ids: Sequence[int]) -> dict[int, Standing]:
    found = (connection.execute(_STANDINGS.where(jobs.c.id.in_(some))) for some in in_chunks(job_ids))
    return {row.id: Standing(*row) for rows in found for row in rows}


def count_by_state(connection: sa.Connection) -> dict[str, int]:
    """Cancelled jobs are counted apart from those that failed."""
    states = sa.select(sa.case((jobs.c.error == CANCELLED, CANCELLED), else_=jobs.c.state).label("state")).subquery()
    counted = connection.execute(sa.select(states.c.state, sa.func.count()).group_by(states.c.state))
    return dict.fromkeys(("queued", "running", "done", "failed", CANCELLED), 0) | {row[0]: row[1] for row in counted}


def claim_next(
    connection: sa.Connection, worker: str, lease: timedelta, *conditions: sa.ColumnElement[bool]
) -> Job | None:
    first = sa.select(jobs.c.id).where(_CLAIMABLE, *conditions).order_by(jobs.c.priority, jobs.c.id).limit(1)
    job_id = connection.scalar(first.with_for_update(skip_locked=True, of=jobs))
    if job_id is None:
        return None
    claim = {"worker": worker, "attempts": jobs.c.attempts + 1, "lease_until": now() + lease, "started_at": now()}
    update_jobs(connection, jobs.c.id == job_id, state="running", progress=None, **claim)
    return find_job(connection, job_id)


def held(job: Job) -> sa.ColumnElement[bool]:
    """True while this attempt at the job is the one that counts."""
    return (jobs.c.id == job.id) & (jobs.c.state == "running") & (jobs.c.attempts == job.attempts)


def update_jobs(connection: sa.Connection, *conditions: sa.ColumnElement[bool], **values: Any) -> int:
    return connection.execute(jobs.update().where(*conditions).values(**values)).rowcount


def fail_jobs(
    connection: sa.Connection, which: sa.ColumnElement[bool], error: str, message: str, plugin: str | None = None
) -> int:
    return update_jobs(
        connection, which, state="failed", error=error, message=message, plugin=plugin, finished_at=now()
    )


def cancel_jobs(connection: sa.Connection, which: sa.ColumnElement[bool]) -> int:
    return fail_jobs(connection, which, CANCELLED, "It was cancelled.")


def release_jobs(connection: sa.Connection, which: sa.ColumnElement[bool]) -> None:
    """Queue running jobs again, unless a successor already waits."""
    which &= jobs.c.state == "running"
    fail_jobs(connection, which & _HAS_SUCCESSOR, "worker_lost", "Its worker stopped. A newer job does the same work.")
    update_jobs(connection, which, state="queued", worker=None, progress=None)


def release_lost_jobs(connection: sa.Connection) -> None:
    """Those whose lease has run out. One that keeps losing its worker is likely what kills it, so it fails."""
    lost = (jobs.c.state == "running") & (jobs.c.lease_until < now())
    update_jobs(connection, lost, losses=jobs.c.losses + 1)
    gave_up = f"Its worker stopped {MOST_LOSSES} times. A plugin may have crashed it, or memory may have run out."
    fail_jobs(connection, lost & (jobs.c.losses >= MOST_LOSSES), "worker_lost", gave_up)
    release_jobs(connection, lost)


def postpone_job(connection: sa.Connection, job: Job, payload: dict[str, Any]) -> bool:
    """Queue a running job again, behind the urgent ones. False if a successor already waits."""
    again = {"state": "queued", "worker": None, "priority": max(job.priority, Priority.NORMAL.value)}
    return bool(update_jobs(connection, held(job), ~_HAS_SUCCESSOR, payload=payload, progress=None, **again))


def prune_jobs(connection: sa.Connection) -> None:
    connection.execute(jobs.delete().where(jobs.c.finished_at < now() - KEPT))


def delete_jobs_naming(connection: sa.Connection, author: str) -> None:
    """An import's job belongs to no one author, but its result names them."""
    connection.execute(jobs.delete().where(sa.cast(jobs.c.result, sa.Text).contains(f'"{author}"', autoescape=True)))
