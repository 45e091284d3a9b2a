"""Going back to one of a model's kept versions."""

import sqlalchemy as sa

from draftcast.errors import InvalidInputError, NotFoundError, PluginError, UnusableModelError
from draftcast.services.application import Application
from draftcast.services.models.recipes import DEFAULT, remember
from draftcast.services.models.versions import load_version
from draftcast.store.authors import StoredAuthor, lock_authors, update_author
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
    with app.database.read() as connection:
        version = _kept(connection, version_id)
    try:
        load_version(app, version)
    except (UnusableModelError, PluginError) as error:
        with app.database.read() as connection:
            _kept(connection, version_id)  # one deleted meanwhile looks damaged
        raise InvalidInputError(f"Version {version.number} cannot be used. {error}") from error
    with app.database.write() as connection:
        lock_authors(connection, version.author_id)  # first, as a training does
        _kept(connection, version_id)
        update_versions(connection, models.c.id == version_id, set_aside=None, problem=None, problem_plugin=None)
        newer = owned_by(version.author_id), models.c.id > version_id, models.c.set_aside.is_(None)
        update_versions(connection, *newer, set_aside=f"An admin went back to version {version.number}.")
        _restore_choices(app, connection, version)
        return put_in_use(connection, version)


def _kept(connection: sa.Connection, version_id: int) -> Version:
    if found := list_versions(connection, models.c.id == version_id):
        return found[0]
    raise NotFoundError(f"No model version has the id {version_id}. Only the newest few are kept.")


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


def numbered_version(app: Application, author: StoredAuthor | None, number: int) -> Version:
    with app.database.read() as connection:
        kept = {each.number: each for each in list_versions(connection, owned_by(author.id if author else None))}
    if number not in kept:
        numbers = ", ".join(map(str, kept)) or "none"
        raise NotFoundError(f"There is no version {number} of {author or 'the response model'}. Those kept: {numbers}.")
    return kept[number]


def mistakable_version(app: Application, version_id: int) -> Version | None:
    """The version with this id, if that is also the number of another."""
    with app.database.read() as connection:
        found = list_versions(connection, (models.c.id == version_id) | (models.c.number == version_id))
    return next((each for each in found if each.id == version_id and len(found) > 1), None)
