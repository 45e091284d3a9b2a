from typing import Literal

from apiflask import APIBlueprint, EmptySchema
from pydantic import BaseModel, Field

from draftcast.modelling.training.recipes import Scope
from draftcast.services.models import rollback, schedule
from draftcast.services.models.recipes import recipe_choices
from draftcast.services.models.schedule import LONGEST_HOURS, Schedule
from draftcast.services.models.serving import ServedHistory, served_history
from draftcast.services.queue.training import enqueue_many, enqueue_training
from draftcast.web.guards import admin_only, application, caller, granted_author, server
from draftcast.web.schemas import Accepted, Body, Line, one

blueprint = APIBlueprint("training", __name__)


class Training(Body):
    recipe: Line | None = Field(default=None, description="A built-in recipe's name. Only an admin may give one.")


class Retraining(Training):
    which: Literal["stale", "all", "network"]


class AcceptedJobs(BaseModel):
    jobs: list[int]


class NewSchedule(Body):
    every_hours: int | None = Field(ge=1, le=LONGEST_HOURS, description="Null turns it off.")


@blueprint.post("/authors/<path:author>/train", merge_slashes=False)
@blueprint.input(Training)
@blueprint.output(Accepted, status_code=202)
def train_author(author: str, json_data: Training) -> Accepted:
    """Train an author's model. Asking twice makes one job."""
    stored = granted_author(author)
    recipe = _choices(json_data, "author").get("author")
    return Accepted(job=enqueue_training(application(), stored, recipe=recipe))


@blueprint.post("/train")
@admin_only
@blueprint.input(Retraining)
@blueprint.output(AcceptedJobs, status_code=202)
def retrain(json_data: Retraining) -> AcceptedJobs:
    """Retrain the stale models, all of them, or the response model."""
    app = application()
    if json_data.which == "network":
        return AcceptedJobs(jobs=[enqueue_training(app, None, recipe=_choices(json_data, "network").get("network"))])
    return AcceptedJobs(jobs=enqueue_many(app, only_stale=json_data.which == "stale", recipes=_choices(json_data)))


@blueprint.get("/authors/<author>/models")
@blueprint.output(one(ServedHistory))
def author_models(author: str) -> ServedHistory:
    """An author's model versions with their track records, the newest first.

    `scoring` is the one that scores: an earlier one, if the version `in_use` fails.
    """
    return served_history(server().scorers, granted_author(author))


@blueprint.get("/network/models")
@admin_only
@blueprint.output(one(ServedHistory))
def network_models() -> ServedHistory:
    """The response model's versions."""
    return served_history(server().scorers, None)


@blueprint.post("/models/<int:version_id>/use")
@admin_only
@blueprint.output(EmptySchema, status_code=204)
def use_version(version_id: int) -> None:
    """Put a kept version in use: a rollback, or the undoing of one."""
    rollback.use_version(application(), version_id)


@blueprint.get("/schedule")
@admin_only
@blueprint.output(one(Schedule))
def get_schedule() -> Schedule:
    """How often stale models are retrained."""
    return schedule.get_schedule(application())


@blueprint.put("/schedule")
@admin_only
@blueprint.input(NewSchedule)
@blueprint.output(one(Schedule))
def set_schedule(json_data: NewSchedule) -> Schedule:
    """Set how often stale models are retrained."""
    return schedule.set_schedule(application(), json_data.every_hours)


def _choices(training: Training, scope: Scope | None = None) -> dict[Scope, str]:
    if training.recipe is None:
        return {}
    caller().require_admin()
    return recipe_choices(application().plugins, training.recipe, scope, files=False)
