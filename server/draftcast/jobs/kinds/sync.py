"""Syncs a connected account, when asked and on the schedule."""

from dataclasses import asdict
from typing import Any

from draftcast.jobs.kind import JobKind, Lease
from draftcast.services.application import Application
from draftcast.services.queue.posts import SYNC, enqueue_sync
from draftcast.services.queue.training import retrain_if_changed
from draftcast.store.authors import get_author
from draftcast.store.database import now
from draftcast.store.jobs import Job, Priority
from draftcast.store.sources import list_sources, sources


def _run(app: Application, job: Job, lease: Lease) -> dict[str, Any]:
    from draftcast.services.posts.syncing import sync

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


kind = JobKind(SYNC, _run, _periodic)
