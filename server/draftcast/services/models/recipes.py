"""A choice of recipe, as it is remembered: a plugin's by name, so that it follows upgrades, a file's as JSON."""

from pathlib import Path

import sqlalchemy as sa

from draftcast.errors import InvalidInputError, TurnedOffError
from draftcast.modelling.hosting.registry import Plugins
from draftcast.modelling.training.recipes import MODEL_NAMES, SCOPES, Recipe, Scope, read_recipe
from draftcast.store.authors import StoredAuthor, update_author
from draftcast.store.state import get_value, put_value

DEFAULT = "default"
_NETWORK_RECIPE = "network recipe"


def recipe_choices(
    plugins: Plugins, name_or_file: str, scope: Scope | None = None, *, files: bool = True
) -> dict[Scope, str]:
    """For each kind of model that it applies to, which must include `scope` if one is given.

    Turn `files` off for a caller who may not read the server's.
    """
    found = {each: name_or_file for each in SCOPES if name_or_file in plugins.recipes(each)}
    if not found and files and Path(name_or_file).is_file():
        recipe = read_recipe(Path(name_or_file))
        found = {recipe.scope: recipe.model_dump_json()}
    if not found:
        names = ", ".join(sorted({name for each in SCOPES for name in plugins.recipes(each)}))
        absent = f"No recipe {'or file ' * files}is called '{name_or_file}'"
        why = TurnedOffError(name_or_file) if name_or_file in plugins.turned_off else f"{absent}."
        raise InvalidInputError(f"{why} The recipes: {names or 'none'}.")
    if scope and scope not in found:
        other = MODEL_NAMES[next(iter(found))]
        raise InvalidInputError(f"Recipe '{name_or_file}' is for {other}, not {MODEL_NAMES[scope]}.")
    return found


def recipe_of(plugins: Plugins, choice: str, scope: Scope) -> Recipe:
    return Recipe.model_validate_json(choice) if choice.startswith("{") else plugins.recipe(choice, scope)


def remembered(connection: sa.Connection, author: StoredAuthor | None) -> str:
    """Without an author, the response model's."""
    return (author.recipe if author else get_value(connection, _NETWORK_RECIPE)) or DEFAULT


def remember(connection: sa.Connection, author_id: int | None, choice: str) -> None:
    if author_id is None:
        put_value(connection, _NETWORK_RECIPE, choice)
    else:
        update_author(connection, author_id, recipe=choice)
