from datetime import datetime
from typing import Any

from apiflask import APIBlueprint
from pydantic import BaseModel, ConfigDict, Field

from draftcast.services.queue import managing
from draftcast.services.queue.managing import QueueStatus
from draftcast.store.jobs import Job, State
from draftcast.web.guards import admin_only, application, caller
from draftcast.web.schemas import Accepted, many, one

blueprint = APIBlueprint("jobs", __name__)


class Progress(BaseModel):
    activity: str
    done: int
    total: int = Field(description="0 where unknown")


class JobShown(BaseModel):
    """A cancelled job is `failed`, with the error `cancelled`."""

    model_config = ConfigDict(from_attributes=True)

    id: int
    kind: str
    author: str | None
    state: State
    progress: Progress | None
    result: dict[str, Any] | None
    error: str | None
    message: str | None
    attempts: int
    worker: str | None
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None


class JobFilter(BaseModel):
    state: State | None = None
    cancelled: bool | None = Field(default=None, description="Only the cancelled jobs, or only the others.")
    limit: int = Field(default=50, ge=1, le=1000)


@blueprint.get("/jobs")
@blueprint.input(JobFilter, location="query")
@blueprint.output(many(JobShown))
def list_jobs(query_data: JobFilter) -> list[Job]:
    """The caller's jobs: the running first, then the newest."""
    return managing.visible_jobs(application(), caller(), query_data.state, query_data.limit, query_data.cancelled)


@blueprint.get("/jobs/<int:job_id>")
@blueprint.output(JobShown)
def get_job(job_id: int) -> Job:
    """A job's state and progress."""
    return managing.get_job(application(), caller(), job_id)


@blueprint.post("/jobs/<int:job_id>/cancel")
@blueprint.output(JobShown)
def cancel_job(job_id: int) -> Job:
    """Cancel a queued or running job."""
    managing.cancel_job(application(), caller(), job_id)
    return managing.get_job(application(), caller(), job_id)


@blueprint.post("/jobs/<int:job_id>/retry")
@blueprint.output(Accepted, status_code=202)
def retry_job(job_id: int) -> Accepted:
    """Do a failed job's work again, as a new job."""
    return Accepted(job=managing.retry_job(application(), caller(), job_id))


@blueprint.get("/queue")
@admin_only
@blueprint.output(one(QueueStatus))
def queue() -> QueueStatus:
    """How many jobs are in each state, and which workers and schedulers are alive."""
    return managing.queue_status(application())
