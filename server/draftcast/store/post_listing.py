"""An account's stored posts, a page at a time."""

from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sa

from draftcast.addresses import address_of
from draftcast.posts import Goal, Post
from draftcast.store.authors import StoredAuthor
from draftcast.store.posts import IS_OWN, moment_of, posts
from draftcast.text.folding import folded

Sort = Literal["created_at", Goal]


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
    created_at: datetime
    link: str | None


@dataclass(frozen=True)
class PostPage:
    total: int  # that match
    posts: list[ListedPost]


@dataclass(frozen=True)
class PostQuery:
    search: str = ""  # a post must have every word of it
    left_out: bool | None = None
    sort: Sort = "created_at"
    ascending: bool = False  # posts without the count come last either way
    limit: int = 50
    offset: int = 0


def page_of_posts(connection: sa.Connection, author: StoredAuthor, query: PostQuery) -> PostPage:
    which = [posts.c.author_id == author.id, IS_OWN]
    which += [] if query.left_out is None else [posts.c.left_out == query.left_out]
    value = _engagement() if query.sort == "engagement" else posts.c[query.sort]
    order = (value.asc() if query.ascending else value.desc()).nulls_last(), posts.c.created_at.desc(), posts.c.key
    in_order = sa.select(posts.c.key).where(*which).order_by(*order)
    if words := folded(query.search).split():  # here, since neither database can fold text as the other does
        rows = connection.execute(in_order.add_columns(posts.c.text))
        found = [key for key, text in rows if all(map(folded(text).__contains__, words))]
        total, keys = len(found), found[query.offset :][: query.limit]
    else:
        total = connection.execute(sa.select(sa.func.count()).where(*which)).scalar_one()
        keys = list(connection.scalars(in_order.limit(query.limit).offset(query.offset)))
    columns = (posts.c[item.name] for item in fields(ListedPost) if item.name in posts.c)
    page = sa.select(posts.c.id, *columns).where(*which, posts.c.key.in_(keys)).order_by(*order)
    return PostPage(total, [_listed(author, **row) for row in connection.execute(page).mappings()])


def _engagement() -> sa.ColumnElement[Any]:
    counts = posts.c["reposts", "replies", "likes"]
    known_sum = sum((sa.cast(sa.func.coalesce(count, 0), sa.Double) for count in counts), sa.literal(0.0))
    return sa.case((sa.func.coalesce(*counts).is_not(None), known_sum))


def _listed(author: StoredAuthor, id: str | None, created_at: int, **values: Any) -> ListedPost:
    moment = moment_of(created_at)
    assert moment is not None
    return ListedPost(created_at=moment, link=address_of(Post("", author.author, moment, id=id)), **values)
