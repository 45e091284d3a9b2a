"""An account's stored posts, a page at a time."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from draftcast.store.authors import StoredAuthor
from draftcast.store.posts import IS_OWN, moment_of, posts


@dataclass(frozen=True)
class ListedPost:
    key: str  # its id, or a digest where it has none
    text: str
    reposts: int | None
    replies: int | None
    likes: int | None
    views: int | None
    clicks: int | None
    left_out: bool
    created_at: datetime | None


@dataclass(frozen=True)
class PostPage:
    total: int  # that match
    posts: list[ListedPost]


def page_of_posts(
    connection: sa.Connection,
    author: StoredAuthor,
    search: str,
    left_out: bool | None,
    limit: int,
    offset: int,
) -> PostPage:
    """The newest first."""
    which = [posts.c.author_id == author.id, IS_OWN]
    which += [posts.c.text.icontains(search, autoescape=True)] if search else []
    which += [] if left_out is None else [posts.c.left_out == left_out]
    columns = (posts.c[name] for name in ListedPost.__annotations__)
    page = (
        sa.select(*columns).where(*which).order_by(posts.c.created_at.desc(), posts.c.key).limit(limit).offset(offset)
    )
    total = connection.execute(sa.select(sa.func.count()).where(*which)).scalar_one()
    rows = connection.execute(page).mappings()
    return PostPage(total, [ListedPost(**{**row, "created_at": moment_of(row["created_at"])}) for row in rows])
