"""Trains one author's model or, without an author, the network model."""

from typing import Any

from draftcast.jobs.kind import JobKind, Lease
from draftcast.jobs.queue import Priority, enqueue
from draftcast.services.application import Application
from draftcast.store.authors import StoredAuthor, get_author, training_revision
from draftcast.store.jobs import Job
from draftcast.store.models import version_in_use


def enqueue_training(
    app: Application,
    author: StoredAuthor | None,
    priority: Priority = Priority.ASKED,
    recipe: str | None = None,
    wake: bool = True,
) -> int:
    """An author's first model goes ahead of every retraining, unless it is itself one of many."""
    author_id = author.id if author else None
    with app.database.read() as connection:
        revision = training_revision(connection, author and get_author(connection, author.id))
        if author and priority is not Priority.BULK and version_in_use(connection, author.id) is None:
            priority = Priority.WAITING
    payload, key, stamp = {"recipe": recipe} if recipe else None, f"{kind.name} {author_id}", f"{revision} {recipe}"
    return enqueue(
        app, kind.name, author_id=author_id, payload=payload, priority=priority, key=key, stamp=stamp, wake=wake
    )


def _run(app: Application, job: Job, lease: Lease) -> dict[str, Any]:
    from draftcast.services.training import Training, outcome

    training = Training(app, job.payload.get("recipe"), lease.report, lease.confirm)
    version = training.network() if job.author_id is None else training.personal(job.author_id)
    return {"version": version.id, "in_use": version.in_use, "summary": outcome(version)}


kind = JobKind("train", _run)
