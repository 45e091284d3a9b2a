"""Watching, retrying and cancelling jobs."""

from dataclasses import dataclass
from typing import Literal

import sqlalchemy as sa

from draftcast.errors import ForbiddenError, InvalidInputError, NotFoundError
from draftcast.services.application import Application
from draftcast.services.people.access import Access
from draftcast.services.queue.enqueuing import enqueue, withdraw
from draftcast.services.queue.posts import IMPORT
from draftcast.store.jobs import (
    CANCELLED,
    UNFINISHED,
    Job,
    Priority,
    State,
    cancel_jobs,
    count_by_state,
    jobs,
    list_jobs,
)
from draftcast.store.state import Process, list_processes
from draftcast.store.uploads import UPLOAD_GONE, forget_spent_uploads


@dataclass(frozen=True)
class QueueStatus:
    runner: Literal["local", "rq"]
    redis_problem: str | None
    jobs: dict[str, int]  # by state, with the cancelled apart from the failed
    processes: list[Process]  # the workers and schedulers heard from lately


def queue_status(app: Application) -> QueueStatus:
    with app.database.read() as connection:
        counts, alive = count_by_state(connection), list_processes(connection)
    return QueueStatus("rq" if app.settings.redis_url else "local", _redis_problem(app), counts, alive)


def _redis_problem(app: Application) -> str | None:
    if app.settings.redis_url:
        from redis import RedisError

        from draftcast.services.queue.rq_queues import RqQueues

        try:
            RqQueues(app).redis.ping()
        except RedisError as error:
            return str(error)
    return None


def visible_jobs(
    app: Application, access: Access, state: State | None = None, limit: int = 50, cancelled: bool | None = None
) -> list[Job]:
    wanted = [jobs.c.state == state] if state else []
    if cancelled is not None:
        wanted.append(jobs.c.error == CANCELLED if cancelled else jobs.c.error.is_distinct_from(CANCELLED))
    with app.database.read() as connection:
        return list_jobs(connection, _visible_to(access), *wanted, limit=limit)


def get_job(app: Application, access: Access, job_id: int) -> Job:
    with app.database.read() as connection:
        if found := list_jobs(connection, jobs.c.id == job_id, _visible_to(access)):
            return found[0]
        if list_jobs(connection, jobs.c.id == job_id):
            raise ForbiddenError(f"Job {job_id} is someone else's.")
    raise NotFoundError(f"There is no job {job_id}.")


def _visible_to(access: Access) -> sa.ColumnElement[bool]:
    if access.admin:
        return sa.true()
    granted = jobs.c.author_id.in_(access.author_ids)
    return granted | (jobs.c.author_id.is_(None) & _asked_by(access))


def _asked_by(access: Access) -> sa.ColumnElement[bool]:
    return sa.false() if access.person_id is None else jobs.c.person_id == access.person_id


def cancel_job(app: Application, access: Access, job_id: int) -> None:
    """A running job stops at its next step, and can no longer publish."""
    job = get_job(app, access, job_id)
    with app.database.write() as connection:
        if not cancel_jobs(connection, (jobs.c.id == job.id) & UNFINISHED):
            raise InvalidInputError(f"Job {job.id} has already ended.")
    forget_spent_uploads(app.database)
    withdraw(app, job)


def retry_job(app: Application, access: Access, job_id: int) -> int:
    """The id of a new job that does the same work."""
    job = get_job(app, access, job_id)
    if job.state != "failed":
        raise InvalidInputError(f"Job {job.id} is {job.state}. Only a failed or cancelled job can be retried.")
    if not access.admin and job.payload and job.person_id != (access.person_id or 0):
        raise ForbiddenError(f"Only an admin, or whoever asked for job {job.id}, may retry it.")
    if job.kind == IMPORT:
        raise InvalidInputError(UPLOAD_GONE)
    return enqueue(
        app,
        job.kind,
        author_id=job.author_id,
        payload=job.payload,
        priority=Priority(min(job.priority, Priority.NORMAL)),
        person_id=job.person_id,
        key=job.key,
    )
