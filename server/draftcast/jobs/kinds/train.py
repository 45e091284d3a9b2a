"""Trains one author's model or, without an author, the response model."""

from typing import Any

from draftcast.jobs.kind import JobKind, Lease
from draftcast.services.application import Application
from draftcast.services.models.training import Training, outcome
from draftcast.services.queue.training import TRAIN
from draftcast.store.jobs import Job


def _run(app: Application, job: Job, lease: Lease) -> dict[str, Any]:
    training = Training(app, job.payload.get("recipe"), lease.report, lease.confirm)
    version = training.response() if job.author_id is None else training.personal(job.author_id)
    return {"version": version.id, "in_use": version.in_use, "summary": outcome(version)}


kind = JobKind(TRAIN, _run)
