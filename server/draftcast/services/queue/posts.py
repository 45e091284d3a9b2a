"""Asking for an import of uploaded files, or for a sync."""

from collections.abc import Iterable
from dataclasses import asdict
from datetime import timedelta
from typing import IO, TYPE_CHECKING

from draftcast.services.application import Application
from draftcast.services.people.access import Access
from draftcast.services.queue.enqueuing import enqueue
from draftcast.store.database import now
from draftcast.store.jobs import Priority
from draftcast.store.sources import update_source
from draftcast.store.uploads import forget_spent_uploads, give_to_job, put_upload

if TYPE_CHECKING:
    from draftcast.services.posts.importing import ImportOptions

IMPORT, SYNC = "import", "sync"


def enqueue_import(
    app: Application, files: Iterable[tuple[str, IO[bytes]]], options: "ImportOptions", access: Access
) -> int:
    uploads = [put_upload(app.database, name, stream) for name, stream in files]
    payload = {"uploads": uploads, "options": asdict(options), "access": access.as_json()}
    # A token for one author belongs to no person, and sees only that author's jobs.
    author_id = None if access.admin or access.person_id else min(access.author_ids, default=None)
    job_id = enqueue(
        app, IMPORT, payload=payload, priority=Priority.URGENT, author_id=author_id, person_id=access.person_id
    )
    with app.database.write() as connection:
        give_to_job(connection, uploads, job_id)
    forget_spent_uploads(app.database)  # a quick job may have ended already
    return job_id


def enqueue_sync(app: Application, author_id: int, priority: Priority = Priority.NORMAL, *, full: bool = False) -> int:
    with app.database.write() as connection:  # so that the schedule does not ask again meanwhile
        update_source(connection, author_id, due_at=now() + timedelta(hours=app.settings.sync_hours))
    payload = {"full": True} if full else None
    return enqueue(app, SYNC, author_id=author_id, payload=payload, priority=priority, key=f"sync {author_id}")
