"""Syncs a connected account, when asked and on the schedule."""

from dataclasses import asdict
from datetime import timedelta
from typing import Any

from draftcast.jobs.kind import JobKind, Lease
from draftcast.jobs.kinds.import_ import train_if_able
from draftcast.jobs.queue import Priority, enqueue
from draftcast.services.application import Application
from draftcast.store.authors import StoredAuthor, get_author
from draftcast.store.database import now
from draftcast.store.jobs import Job
from draftcast.store.models import version_in_use
from draftcast.store.sources import find_source, list_sources, sources, update_source

ENOUGH_CHANGES = 20  # posts added, updated or removed; fewer wait for the retraining schedule


def enqueue_sync(app: Application, author_id: int, priority: Priority = Priority.ASKED, *, full: bool = False) -> int:
    with app.database.write() as connection:  # so that the schedule does not ask again meanwhile
        update_source(connection, author_id, due_at=now() + timedelta(hours=app.settings.sync_hours))
    payload = {"full": True} if full else None
    return enqueue(app, kind.name, author_id=author_id, payload=payload, priority=priority, key=f"sync {author_id}")


def retrain_if_changed(app: Application, author: StoredAuthor) -> int | None:
    """The training job, if the author has no model yet or enough has changed since the last was asked for."""
    with app.database.read() as connection:
        source, has_model = find_source(connection, author.id), version_in_use(connection, author.id) is not None
    if source is None or source.changes < (ENOUGH_CHANGES if has_model else 1):
        return None
    job_id = train_if_able(app, author, Priority.BULK if has_model else Priority.ASKED)
    with app.database.write() as connection:
        update_source(connection, author.id, changes=sources.c.changes - source.changes)
    return job_id


def _run(app: Application, job: Job, lease: Lease) -> dict[str, Any]:
    from draftcast.services.syncing import sync

    with app.database.read() as connection:
        author = get_author(connection, job.author_id or 0)
    result = sync(app, author, full=bool(job.payload.get("full")), report=lease.report, confirm=lease.confirm)
    resumes_at = result.resumes_at and result.resumes_at.isoformat()
    training = retrain_if_changed(app, author)
    return asdict(result) | {"resumes_at": resumes_at, "summary": result.summary(), "training": training}


def _periodic(app: Application) -> None:
    with app.database.read() as connection:
        due = list_sources(connection, sources.c.due_at <= now())
    for source in due:
        enqueue_sync(app, source.author_id, Priority.BULK)


kind = JobKind("sync", _run, _periodic)
