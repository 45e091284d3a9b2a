"""What an account's owner chooses: its goal, its time zone, and the posts left out. Each may call for a training."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from draftcast.errors import InvalidInputError, NotFoundError
from draftcast.posts import Goal
from draftcast.services.application import Application
from draftcast.services.queue.training import retrain
from draftcast.store import authors as stored
from draftcast.store.authors import StoredAuthor
from draftcast.store.posts import author_posts, known_keys, set_left_out

POSTS_TO_CHECK_A_GOAL = 1000


def choose(app: Application, author: StoredAuthor, **choices: Any) -> int | None:
    """Set `goal` (None lets training pick) or `time_zone`. Returns the training's job, if one is needed."""
    if "time_zone" in choices:
        choices["time_zone"] = zone_named(choices["time_zone"])
    if choices.get("goal"):
        _check_goal(app, author, choices["goal"])
    changed = {name: value for name, value in choices.items() if getattr(author, name) != value}
    if changed:
        with app.database.write() as connection:
            stored.update_author(connection, author.id, **changed)
            stored.bump_revision(connection, author.id)
    return retrain(app, author) if changed else None


def leave_out(app: Application, author: StoredAuthor, keys: list[str], left_out: bool) -> int | None:
    """Returns the training's job, if one is needed."""
    with app.database.write() as connection:
        if unknown := set(keys) - known_keys(connection, author.id, keys):
            raise NotFoundError(f"{author} has no post with the id {min(unknown)}.")
        changed = set_left_out(connection, author.id, keys, left_out)
    return retrain(app, author) if changed else None


def _check_goal(app: Application, author: StoredAuthor, goal: Goal) -> None:
    from draftcast.modelling.training.selection import MIN_POSTS, with_count

    with app.database.read() as connection:
        recent = author_posts(connection, author, latest=POSTS_TO_CHECK_A_GOAL)
    known = len(with_count(recent, goal))
    if known < min(MIN_POSTS, len(recent)):
        lack = (
            f"a count of {goal} for only {known} posts, and a model needs {MIN_POSTS}"
            if known
            else f"no count of {goal}"
        )
        raise InvalidInputError(f"The history of {author} has {lack}. Import one that has more, or pick another goal.")


def zone_named(name: str) -> str:
    if zone := _zones().get(name.strip().lower().replace(" ", "_")):
        return zone
    raise InvalidInputError(f"'{name}' is not a time zone. Give one like Europe/Lisbon or America/New_York.")


@cache
def _zones() -> dict[str, str]:
    return {zone.lower(): zone for zone in available_timezones() - {"localtime"}}
