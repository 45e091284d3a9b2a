"""Queues the training of many models: on the schedule, on request, or because one has stopped working."""

from datetime import timedelta
from itertools import filterfalse
from typing import Any

from draftcast.jobs.kind import JobKind, Lease
from draftcast.services.application import Application
from draftcast.services.models.obstacles import Obstacles
from draftcast.services.models.schedule import retraining_is_due
from draftcast.services.queue.enqueuing import enqueue
from draftcast.services.queue.training import TRAIN, enqueue_many, enqueue_training
from draftcast.store.authors import get_author
from draftcast.store.database import now
from draftcast.store.jobs import Job, Priority, jobs, list_jobs
from draftcast.store.models import list_versions, models

BETWEEN_REPAIRS = timedelta(minutes=10)  # so that a fault which training cannot mend does not hog the workers


def _run(app: Application, job: Job, lease: Lease) -> dict[str, Any]:
    """A job of its own, since telling what is stale loads the plugins and the pooled model."""
    from draftcast.services.models.downloads import download_all

    download_all(app, lease.report)
    queued = enqueue_many(app, only_stale=True)
    return {"jobs": queued, "summary": f"Stale models queued for training: {len(queued):,}."}


def _periodic(app: Application) -> None:
    if retraining_is_due(app):
        enqueue(app, kind.name, priority=Priority.BULK)
    _repair(app)


def _repair(app: Application) -> None:
    lately = (jobs.c.kind == TRAIN) & (jobs.c.created_at > now() - BETWEEN_REPAIRS)
    with app.database.read() as connection:
        failing = list_versions(connection, models.c.in_use, models.c.problem.is_not(None))
        tried = {job.author_id for job in list_jobs(connection, lately)} if failing else set()
        owners = {version.author_id for version in failing} - tried
        untried = [None if owner is None else get_author(connection, owner) for owner in owners]
        due = list(filterfalse(Obstacles(app, connection).of, untried))
    for author in due:
        enqueue_training(app, author, Priority.BULK)


kind = JobKind("retrain", _run, _periodic)
