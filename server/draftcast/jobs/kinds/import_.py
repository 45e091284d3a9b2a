"""Imports uploaded files, then queues the training of the authors that they changed."""

from dataclasses import asdict
from typing import Any

from draftcast.history.handles import parse_author
from draftcast.jobs.kind import JobKind, Lease
from draftcast.services.application import Application
from draftcast.services.people.access import Access, access_of_person
from draftcast.services.posts.importing import ImportOptions, ImportReport, import_files
from draftcast.services.queue.posts import IMPORT
from draftcast.services.queue.training import train_if_able
from draftcast.store.authors import find_author
from draftcast.store.jobs import Job, Priority
from draftcast.store.uploads import open_upload

MANY_AUTHORS = 5  # more than this in one import, and their training waits behind everyone else's


def _run(app: Application, job: Job, lease: Lease) -> dict[str, Any]:
    result = _import(app, job, lease)
    changed = [each.author for each in result.authors if each.added or each.updated or each.removed]
    priority, training = Priority.BULK if len(changed) > MANY_AUTHORS else Priority.NORMAL, {}
    for name in changed:
        with app.database.read() as connection:
            author = find_author(connection, parse_author(name))
        if author and (job_id := train_if_able(app, author, priority)):
            training[name] = job_id
    return asdict(result) | {"summary": " ".join(result.lines()), "training": training}


def _import(app: Application, job: Job, lease: Lease) -> ImportReport:
    access = Access.from_json(job.payload["access"])
    if access.person_id is not None:  # as their rights stand now
        with app.database.read() as connection:
            access = access_of_person(connection, access.person_id)
    files = [open_upload(app.database, upload_id) for upload_id in job.payload["uploads"]]
    options = ImportOptions(**job.payload["options"])
    return import_files(app, files, options, access=access, report=lease.report, confirm=lease.confirm)


kind = JobKind(IMPORT, _run)
