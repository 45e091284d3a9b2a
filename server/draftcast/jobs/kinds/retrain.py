"""Queues the training of many models: on the schedule, on request, or because one has stopped working."""

from collections.abc import Mapping
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from draftcast.jobs.kind import JobKind, Lease
from draftcast.jobs.kinds import train
from draftcast.jobs.queue import Priority, enqueue, wake_workers
from draftcast.services.application import Application
from draftcast.services.schedule import retraining_is_due
from draftcast.store.authors import get_author
from draftcast.store.database import now
from draftcast.store.jobs import Job, jobs, list_jobs
from draftcast.store.models import list_versions, models

if TYPE_CHECKING:
    from draftcast.modelling.recipes import Scope

BETWEEN_REPAIRS = timedelta(minutes=10)  # so that a fault which training cannot mend does not hog the workers


def enqueue_many(app: Application, *, only_stale: bool, recipes: Mapping["Scope", str] | None = None) -> list[int]:
    """Every model that has enough posts, the network model last."""
    from draftcast.services.staleness import trainable

    recipes = recipes or {}
    queued = [
        train.enqueue_training(
            app, each.author, Priority.BULK, recipes.get("author" if each.author else "network"), wake=False
        )
        for each in trainable(app)
        if each.stale or not only_stale
    ]
    wake_workers(app)
    return queued


def _run(app: Application, job: Job, lease: Lease) -> dict[str, Any]:
    """A job of its own, since telling what is stale loads the plugins and the pooled model."""
    app.prepare(lease.report)
    queued = enqueue_many(app, only_stale=True)
    return {"jobs": queued, "summary": f"Stale models queued for training: {len(queued):,}."}


def _periodic(app: Application) -> None:
    if retraining_is_due(app):
        enqueue(app, kind.name, priority=Priority.BULK)
    _repair(app)


def _repair(app: Application) -> None:
    lately = (jobs.c.kind == train.kind.name) & (jobs.c.created_at > now() - BETWEEN_REPAIRS)
    with app.database.read() as connection:
        failing = list_versions(connection, models.c.in_use, models.c.problem.is_not(None))
        tried = {job.author_id for job in list_jobs(connection, lately)} if failing else set()
        owners = {version.author_id for version in failing} - tried
        due = [None if owner is None else get_author(connection, owner) for owner in owners]
    for author in due:
        train.enqueue_training(app, author, Priority.BULK)


kind = JobKind("retrain", _run, _periodic)
