"""Going back to one of a model's kept versions."""

import sqlalchemy as sa

from draftcast.errors import InvalidInputError, NotFoundError, PluginError, UnusableModelError
from draftcast.services.application import Application
from draftcast.services.models.recipes import DEFAULT, remember
from draftcast.services.models.versions import load_version
from draftcast.store.authors import StoredAuthor, update_author
from draftcast.store.models import (
    Version,
    list_versions,
    models,
    owned_by,
    put_in_use,
    update_versions,
    working_versions,
)


def use_version(app: Application, version_id: int) -> Version:
    """Only one that still loads. Its recipe and goal come back into force, so that the next training keeps to them.

    The newer ones are set aside, so that scoring never falls back on them.
    """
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
        _restore_choices(app, connection, found[0])
        return put_in_use(connection, found[0])


def _restore_choices(app: Application, connection: sa.Connection, version: Version) -> None:
    named = version.recipe in app.plugins.recipes("network" if version.author_id is None else "author")
    remember(connection, version.author_id, version.chosen_recipe or (version.recipe if named else DEFAULT))
    if version.author_id is not None:
        update_author(connection, version.author_id, goal=version.chosen_goal)


def previous_version(app: Application, author: StoredAuthor | None) -> Version:
    """The one before that in use."""
    with app.database.read() as connection:
        usable = working_versions(connection, author.id if author else None)
    if len(usable) < 2:
        raise NotFoundError("There is no earlier version to go back to.")
    return usable[1]
