"""A model's kept versions, and going back to one."""

from dataclasses import dataclass

from draftcast.errors import DraftcastError, InvalidInputError, NotFoundError, PluginError, UnusableModelError
from draftcast.modelling.versions import Model, load_model
from draftcast.services.application import Application
from draftcast.services.staleness import Judge
from draftcast.store.authors import StoredAuthor
from draftcast.store.models import (
    Version,
    get_blob,
    list_versions,
    models,
    owned_by,
    put_in_use,
    update_versions,
    working_versions,
)


@dataclass(frozen=True)
class ModelHistory:
    stale: str | None  # why training is due
    versions: list[Version]  # the newest first


def model_history(app: Application, author: StoredAuthor | None) -> ModelHistory:
    """Without an author, the network model's."""
    with app.database.read() as connection:
        kept = list_versions(connection, owned_by(author.id if author else None))
        in_use = next((version for version in kept if version.in_use), None)
        return ModelHistory(Judge(app).why_stale(connection, author, kept[0] if kept else None, in_use), kept)


def load_version(app: Application, version: Version) -> Model:
    """Raises `UnusableModelError` rather than give a model whose scores would have changed."""
    with app.database.read() as connection:
        blob = get_blob(connection, version.id)
    pooled = app.pooled()
    try:
        return load_model(blob, app.plugins, app.scoring_context, pooled)
    except DraftcastError:
        raise
    except Exception as error:  # sound bytes, but of a shape that this release does not expect
        raise UnusableModelError(
            f"This release cannot read the model ({type(error).__name__}). Train again."
        ) from error


def use_version(app: Application, version_id: int) -> Version:
    """Only one that still loads. The newer ones are set aside, so that scoring never falls back on them."""
    gone = NotFoundError(f"There is no model version {version_id}. Only the newest few are kept.")
    with app.database.read() as connection:
        found = list_versions(connection, models.c.id == version_id)
    if not found:
        raise gone
    try:
        load_version(app, found[0])
    except (UnusableModelError, PluginError) as error:
        raise InvalidInputError(f"Version {version_id} cannot be used. {error}") from error
    with app.database.write() as connection:
        if not update_versions(
            connection, models.c.id == version_id, set_aside=None, problem=None, problem_plugin=None
        ):
            raise gone
        newer = owned_by(found[0].author_id), models.c.id > version_id, models.c.set_aside.is_(None)
        update_versions(connection, *newer, set_aside=f"An admin went back to version {version_id}.")
        return put_in_use(connection, found[0])


def previous_version(app: Application, author: StoredAuthor | None) -> Version:
    """The one before that in use."""
    with app.database.read() as connection:
        usable = working_versions(connection, author.id if author else None)
    if len(usable) < 2:
        raise NotFoundError("There is no earlier version to go back to.")
    return usable[1]
