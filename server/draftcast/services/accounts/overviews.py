"""Each account at a glance."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Literal

import sqlalchemy as sa

from draftcast.services.accounts.naming import visible_authors
from draftcast.services.application import Application
from draftcast.services.people.access import Access
from draftcast.store.authors import StoredAuthor
from draftcast.store.database import Database
from draftcast.store.models import list_versions, models
from draftcast.store.posts import Holdings, holdings
from draftcast.store.sources import list_sources, sources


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
    fetch_problem: str | None  # why its last sync failed


def overviews(app: Application, access: Access, only: StoredAuthor | None = None) -> list[Overview]:
    with app.database.read() as connection:
        shown = [only] if only else visible_authors(connection, access)
        owners = sa.true() if access.admin and not only else models.c.author_id.in_([each.id for each in shown])
        in_use = list_versions(connection, models.c.in_use, owners)
        problems = {each.author_id: each.problem for each in list_sources(connection, sources.c.problem.is_not(None))}
    versions = {version.author_id: version for version in in_use}

    def overview(author: StoredAuthor) -> Overview:
        version, posts = versions.get(author.id), _holdings(app.database, author)
        if version and version.problem:
            from draftcast.services.writing.scoring import Scorers

            version = Scorers(app).scoring_version(author)
        return Overview(
            author=str(author),
            basis="personal" if version else "pooled",
            goal=author.goal or (version.goal if version else None),
            time_zone=author.time_zone,
            posts=posts.posts,
            made_up=author.made_up,
            latest_post_at=posts.last_at,
            trained_at=version.created_at if version else None,
            fetch_problem=problems.get(author.id),
        )

    return [overview(author) for author in shown]


@lru_cache(maxsize=10_000)
def _holdings(database: Database, author: StoredAuthor) -> Holdings:
    """Counting reads every post, so it is done once for each of the author's revisions."""
    with database.read() as connection:
        return holdings(connection, author.id).get(author.id, Holdings())
