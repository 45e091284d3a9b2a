"""Tells an author that training has picked another goal for them, or that theirs hardly varies."""

from datetime import timedelta
from itertools import takewhile
from typing import cast

import sqlalchemy as sa

from draftcast.modelling.training.goals import flat_goal, goal_change
from draftcast.modelling.training.selection import default_goal, usable_posts
from draftcast.posts import RECENT_POSTS, Goal
from draftcast.services.application import Application
from draftcast.store.authors import StoredAuthor
from draftcast.store.database import now
from draftcast.store.models import Version, list_versions, models, owned_by, version_in_use
from draftcast.store.posts import author_posts

TOLD_FOR = timedelta(days=14)


def goal_notices(app: Application, author: StoredAuthor) -> list[str]:
    with app.database.read() as connection:
        version = version_in_use(connection, author.id)
        change = version and recent_goal_change(connection, version)
        recent = usable_posts(author_posts(connection, author, kind="original", latest=RECENT_POSTS, settled=True))
    goal = author.goal or picked_goal(version) or default_goal(recent)
    return [notice for notice in (change, flat_goal(recent, goal)) if notice]


def picked_goal(version: Version | None) -> Goal | None:
    """Its goal, unless someone chose that."""
    return cast(Goal | None, version.goal) if version and version.chosen_goal is None else None


def recent_goal_change(connection: sa.Connection, version: Version) -> str | None:
    if (goal := picked_goal(version)) is None:
        return None
    served = owned_by(version.author_id), models.c.id <= version.id, models.c.set_aside.is_(None)
    versions = list_versions(connection, *served)
    since = list(takewhile(lambda each: each.goal == goal, versions))
    before = picked_goal(versions[len(since)]) if 0 < len(since) < len(versions) else None
    return goal_change(before, goal) if before and now() - since[-1].created_at < TOLD_FOR else None
