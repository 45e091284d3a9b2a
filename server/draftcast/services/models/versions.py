"""A model's kept versions, and going back to one."""

from dataclasses import dataclass

from draftcast.errors import DraftcastError, UnusableModelError
from draftcast.modelling.saving.models import Model, load_model
from draftcast.services.application import Application
from draftcast.services.models.obstacles import Obstacles
from draftcast.services.models.staleness import StalenessCheck
from draftcast.store.authors import StoredAuthor, get_author
from draftcast.store.models import (
    Version,
    get_blob,
    list_versions,
    owned_by,
)


@dataclass(frozen=True)
class ModelHistory:
    stale: str | None  # why training is due
    obstacle: str | None  # why training failed, and would again
    versions: list[Version]  # the newest first


def model_history(app: Application, author: StoredAuthor | None) -> ModelHistory:
    """Without an author, the response model's."""
    with app.database.read() as connection:
        kept = list_versions(connection, owned_by(author.id if author else None))
        in_use = next((version for version in kept if version.in_use), None)
        stale = StalenessCheck(app).why_stale(connection, author, kept[0] if kept else None, in_use)
        return ModelHistory(stale, Obstacles(app, connection).of(author), kept)


def version_name(app: Application, version: Version) -> str:
    """Such as "version 2 of x:nasa"."""
    with app.database.read() as connection:
        owner = "the response model" if version.author_id is None else get_author(connection, version.author_id)
    return f"version {version.number} of {owner}"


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
