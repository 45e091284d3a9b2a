"""Accounts: finding one by name, what its owner chooses for it, and deleting it."""

from dataclasses import dataclass
from datetime import datetime
from functools import cache, lru_cache
from typing import Any, Literal
from zoneinfo import available_timezones

import sqlalchemy as sa

from draftcast.errors import DraftcastError, ForbiddenError, InvalidInputError, NotFoundError
from draftcast.history.handles import names_network, parse_author
from draftcast.posts import Author, Goal
from draftcast.services.access import OWNER, Access
from draftcast.services.application import Application
from draftcast.store import authors as stored
from draftcast.store.authors import StoredAuthor, authors, find_author, list_authors
from draftcast.store.database import Database
from draftcast.store.models import list_versions, models
from draftcast.store.people import add_grant
from draftcast.store.posts import Holdings, author_posts, holdings

POSTS_TO_CHECK_A_GOAL = 1000


@dataclass(frozen=True)
class Overview:
    author: str
    basis: Literal["personal", "pooled"]
    goal: str | None  # as chosen, else the model's
    time_zone: str
    posts: int
    made_up: bool
    latest_post_at: datetime | None
    trained_at: datetime | None


def visible_authors(
    connection: sa.Connection, access: Access, *conditions: sa.ColumnElement[bool]
) -> list[StoredAuthor]:
    return list_authors(connection, sa.true() if access.admin else authors.c.id.in_(access.author_ids), *conditions)


def resolve_name(app: Application, name: str, access: Access = OWNER) -> Author:
    """A name that spells out its network need not be stored. A bare handle must fit exactly one reachable author."""
    parsed = parse_author(name)
    if names_network(name):
        return parsed
    handle, column = parsed.handle, authors.c.handle
    shortened = column.startswith(f"{handle}.", autoescape=True) | column.startswith(f"{handle}@", autoescape=True)
    with app.database.read() as connection:
        found = visible_authors(connection, access, column == handle) or visible_authors(connection, access, shortened)
    if len(found) > 1:
        raise InvalidInputError(f"'{handle}' could be {' or '.join(map(str, found))}. Give the whole name.")
    if not found:
        raise unreachable(handle, access)
    return found[0].author


def named_author(app: Application, name: str, access: Access = OWNER) -> StoredAuthor:
    author = resolve_name(app, name, access)
    with app.database.read() as connection:
        found = find_author(connection, author)
    if found is None or not access.reaches(found.id):
        raise unreachable(author, access)
    return found


def author_to_grant(app: Application, name: str) -> StoredAuthor:
    """For an admin, who may hand out an account before its posts are imported."""
    author = resolve_name(app, name)
    with app.database.write() as connection:
        return claim_author(connection, author, OWNER)


def unreachable(author: Author | str, access: Access) -> DraftcastError:
    """Only an admin learns whether the account exists."""
    if access.admin:
        return NotFoundError(f"There is no author {author} here. Import their posts first, or check the spelling.")
    return ForbiddenError(f"{author} is not among your accounts on this server. Add it, or ask an admin to grant it.")


def claim_author(connection: sa.Connection, author: Author, access: Access) -> StoredAuthor:
    """The author to import into. A new one is granted to the person who adds it."""
    if found := find_author(connection, author):
        if not access.reaches(found.id):
            raise ForbiddenError(f"{author} is someone else's account on this server. Ask an admin to grant it to you.")
        return found
    if not access.admin and access.person_id is None:
        raise ForbiddenError(f"This token is for one author, and may not add {author}.")
    added = stored.ensure_author(connection, author)
    if access.person_id is not None:
        add_grant(connection, access.person_id, added.id)
    return added


def overviews(app: Application, access: Access, only: StoredAuthor | None = None) -> list[Overview]:
    with app.database.read() as connection:
        shown = visible_authors(connection, access, authors.c.id == only.id if only else sa.true())
        owners = sa.true() if access.admin and not only else models.c.author_id.in_([each.id for each in shown])
        in_use = list_versions(connection, models.c.in_use, owners)
    versions = {version.author_id: version for version in in_use}

    def overview(author: StoredAuthor) -> Overview:
        version, posts = versions.get(author.id), _holdings(app.database, author)
        return Overview(
            author=str(author),
            basis="personal" if version else "pooled",
            goal=author.goal or (version.goal if version else None),
            time_zone=author.time_zone,
            posts=posts.posts,
            made_up=author.made_up,
            latest_post_at=posts.last_at,
            trained_at=version.created_at if version else None,
        )

    return [overview(author) for author in shown]


@lru_cache(maxsize=10_000)
def _holdings(database: Database, author: StoredAuthor) -> Holdings:
    """Counting reads every post, so it is done once for each of the author's revisions."""
    with database.read() as connection:
        return holdings(connection, author.id).get(author.id, Holdings())


def choose(app: Application, author: StoredAuthor, **choices: Any) -> bool:
    """Set `goal` (None lets training pick) or `time_zone`. Whether anything changed, so that training is due."""
    if "time_zone" in choices:
        choices["time_zone"] = zone_named(choices["time_zone"])
    if choices.get("goal"):
        _check_goal(app, author, choices["goal"])
    changed = {name: value for name, value in choices.items() if getattr(author, name) != value}
    if changed:
        with app.database.write() as connection:
            stored.update_author(connection, author.id, **changed)
            stored.bump_revision(connection, author.id)
    return bool(changed)


def _check_goal(app: Application, author: StoredAuthor, goal: Goal) -> None:
    from draftcast.modelling.selection import MIN_POSTS, knowing  # loads NumPy, which most commands here do without

    with app.database.read() as connection:
        recent = author_posts(connection, author, latest=POSTS_TO_CHECK_A_GOAL)
    known = len(knowing(recent, goal))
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
