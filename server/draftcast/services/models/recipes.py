"""A choice of recipe, as it is remembered: a built-in one by name, so that it follows upgrades, any other as JSON."""

from functools import lru_cache

import sqlalchemy as sa

from draftcast.errors import InvalidInputError
from draftcast.modelling.training.recipes import SCOPES, Recipe, Scope, built_in_recipe, built_in_recipes, find_recipes
from draftcast.store.authors import StoredAuthor, update_author
from draftcast.store.state import get_value, put_value

DEFAULT = "default"
_NETWORK_RECIPE = "network recipe"
_MODELS: dict[Scope, str] = {"author": "an author's model", "network": "the response model"}


def recipe_choices(name_or_file: str, scope: Scope | None = None) -> dict[Scope, str]:
    """For each kind of model that it applies to, which must include `scope` if one is given."""
    found = find_recipes(name_or_file)
    if scope and scope not in found:
        raise InvalidInputError(f"Recipe '{name_or_file}' is for {_MODELS[next(iter(found))]}, not {_MODELS[scope]}.")
    return {
        kind: name_or_file if name_or_file in built_in_recipes(kind) else recipe.model_dump_json()
        for kind, recipe in found.items()
    }


def built_in_choices(name: str, scope: Scope | None = None) -> dict[Scope, str]:
    """For callers who may not read the server's files."""
    names = sorted({each for kind in SCOPES for each in built_in_recipes(kind)})
    if name not in names:
        raise InvalidInputError(f"No built-in recipe is called '{name}'. The recipes: {', '.join(names)}.")
    return recipe_choices(name, scope)


@lru_cache(maxsize=64)
def recipe_of(choice: str, scope: Scope) -> Recipe:
    return Recipe.model_validate_json(choice) if choice.startswith("{") else built_in_recipe(choice, scope)


def remembered(connection: sa.Connection, author: StoredAuthor | None) -> str:
    """Without an author, the response model's."""
    return (author.recipe if author else get_value(connection, _NETWORK_RECIPE)) or DEFAULT


def remember(connection: sa.Connection, author_id: int | None, choice: str) -> None:
    if author_id is None:
        put_value(connection, _NETWORK_RECIPE, choice)
    else:
        update_author(connection, author_id, recipe=choice)
