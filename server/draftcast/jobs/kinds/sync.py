"""Syncs a connected account, when asked and on the schedule."""

import time
from dataclasses import asdict
from typing import Any

from draftcast.history.fetching import LOOK_UP_SECONDS
from draftcast.history.live.api import Patience
from draftcast.jobs.kind import JobKind, Lease, Postponed
from draftcast.services.application import Application
from draftcast.services.posts.syncing import SyncReport, sync
from draftcast.services.queue.posts import SYNC, enqueue_sync
from draftcast.services.queue.training import retrain_if_changed
from draftcast.store.authors import get_author
from draftcast.store.database import now
from draftcast.store.jobs import Job, Priority
from draftcast.store.sources import list_sources, sources


def _run(app: Application, job: Job, lease: Lease) -> dict[str, Any]:
    """A sync can resume at any page, so it waits for no network while an import waits for it."""
    with app.database.read() as connection:
        author = get_author(connection, job.author_id or 0)
    result = SyncReport(**job.payload["so_far"]) if "so_far" in job.payload else SyncReport(str(author))

    def outcome() -> dict[str, Any]:
        resumes_at = result.resumes_at and result.resumes_at.isoformat()
        return asdict(result) | {"resumes_at": resumes_at, "summary": result.summary()}

    def make_way() -> None:
        if lease.is_in_the_way():
            payload = job.payload | {"so_far": asdict(result)}
            result.notes.append("The rest follows in a moment.")
            raise Postponed(payload, outcome() | {"training": None})

    def sleep(seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            make_way()
            time.sleep(min(left, LOOK_UP_SECONDS))

    patience, full = Patience(sleep=sleep, meanwhile=make_way), bool(job.payload.get("full"))
    sync(app, author, full=full, patience=patience, report=lease.report, confirm=lease.confirm, result=result)
    return outcome() | {"training": retrain_if_changed(app, author)}


def _periodic(app: Application) -> None:
    with app.database.read() as connection:
        due = list_sources(connection, sources.c.due_at <= now())
    for source in due:
        enqueue_sync(app, source.author_id, Priority.BULK)


kind = JobKind(SYNC, _run, _periodic)
