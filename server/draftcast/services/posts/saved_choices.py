"""Gives an imported account the choices that its download holds."""

from typing import Any

import sqlalchemy as sa

from draftcast.history.findings import Choices
from draftcast.services.people.access import Access
from draftcast.store.authors import StoredAuthor, bump_revision, update_author
from draftcast.store.forecasts import StoredForecast, add_forecasts
from draftcast.store.posts import keys_meant, set_left_out
from draftcast.store.sources import add_audiences


def restore_choices(connection: sa.Connection, author: StoredAuthor, saved: Choices, access: Access) -> list[str]:
    """What has been chosen for the account since stands. Returns notes."""
    values: dict[str, Any] = {"goal": author.goal or saved.goal}
    values["time_zone"] = saved.time_zone if author.time_zone == "UTC" else author.time_zone
    values["made_up"] = author.made_up or saved.made_up
    values["recipe"] = author.recipe or (saved.recipe if access.admin else None)
    if changed := {name: value for name, value in values.items() if value != getattr(author, name)}:
        update_author(connection, author.id, **changed)
        bump_revision(connection, author.id)
    set_left_out(connection, author.id, keys_meant(connection, author.id, saved.left_out), True)
    add_audiences(connection, author.id, saved.audience)
    add_forecasts(connection, author.id, {key: StoredForecast(**values) for key, values in saved.forecasts.items()})
    if saved.recipe not in (None, "default") and not values["recipe"]:
        return [f"{author} had a recipe of its own, which only an admin may choose."]
    return []
