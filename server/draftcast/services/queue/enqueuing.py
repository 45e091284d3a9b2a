"""Asking for work. A job is a row in SQL and, where Redis is set, an RQ job too."""

import hashlib
import json
from typing import Any

import sqlalchemy as sa

from draftcast.services.application import Application
from draftcast.store.jobs import Job, Priority, add_job, jobs


def enqueue(
    app: Application,
    kind: str,
    *,
    author_id: int | None = None,
    payload: dict[str, Any] | None = None,
    priority: Priority = Priority.NORMAL,
    person_id: int | None = None,
    key: str | None = None,
    stamp: str | None = None,
    dispatched: bool = True,
) -> int:
    """The job's id.

    Asking again for the same work joins the job that waits. `key` names the work, by default after the kind, author
    and payload. `stamp` names the state of its input, so that a request which would change nothing joins a running job.
    To queue many at once, turn `dispatched` off and call `dispatch` after the last.
    """
    with app.database.write() as connection:
        job_id = add_job(
            connection,
            kind=kind,
            key=key or _key(kind, author_id, payload),
            author_id=author_id,
            person_id=person_id,
            payload=payload or {},
            priority=int(priority),
            stamp=stamp,
        )
    if dispatched:
        dispatch(app, jobs.c.id == job_id)
    return job_id


def _key(kind: str, author_id: int | None, payload: dict[str, Any] | None) -> str:
    digest = hashlib.sha256(json.dumps(payload or {}, sort_keys=True).encode()).hexdigest()[:16]
    return f"{kind} {author_id} {digest}"


def dispatch(app: Application, *which: sa.ColumnElement[bool]) -> None:
    """Hand the jobs that could start to RQ, where Redis is set. If it is down, the scheduler does so later."""
    if app.settings.redis_url:
        from draftcast.services.queue.rq_queues import RqQueues  # RQ takes a tenth of a second to import

        with RqQueues.if_reachable(app) as queues:
            queues.offer(*which)


def withdraw(app: Application, job: Job) -> None:
    """Take a cancelled job from RQ, where Redis is set, and hand over any that waited for it to end."""
    if app.settings.redis_url:
        from draftcast.services.queue.rq_queues import RqQueues

        with RqQueues.if_reachable(app) as queues:
            queues.withdraw(job)
            queues.offer(jobs.c.key == job.key)


def reconcile(app: Application) -> None:
    """Make RQ agree with the database, where Redis is set."""
    if app.settings.redis_url:
        from draftcast.services.queue.rq_queues import RqQueues

        with RqQueues.if_reachable(app) as queues:
            queues.withdraw_unwanted()
            queues.offer()
