"""What was expected of each post before any model had learned from it. A row is written once, and never changed."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from draftcast.posts import KINDS, Goal, Kind, Post
from draftcast.store.authors import StoredAuthor, lock_authors
from draftcast.store.database import Moment, in_chunks, metadata, upsert
from draftcast.store.posts import (
    IS_KIND,
    IS_OWN,
    POST_FIELDS,
    known_keys,
    moment_of,
    nameless_key,
    post_of,
    posts,
    ticks,
)

forecasts = sa.Table(
    "forecasts",
    metadata,
    sa.Column("author_id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("score", sa.Double, nullable=False),
    sa.Column("basis", sa.Text, nullable=False),
    sa.Column("goal", sa.Text, nullable=False),
    sa.Column("forecast", sa.JSON, nullable=False),
    sa.Column("held_out", sa.Boolean, nullable=False),
    sa.Column("made_at", Moment, nullable=False),
    # It goes with its post, and follows one that gains an id.
    sa.ForeignKeyConstraint(
        ["author_id", "key"], [posts.c.author_id, posts.c.key], ondelete="CASCADE", onupdate="CASCADE"
    ),
)


@dataclass(frozen=True)
class StoredForecast:
    score: float
    basis: Literal["personal", "pooled"]
    goal: Goal
    forecast: dict[str, dict[str, float]]  # each count's low, typical and high
    held_out: bool  # made in a training, by a fit on the posts before it
    made_at: datetime


class ForecastPost(NamedTuple):
    post: Post
    left_out: bool
    expected: StoredForecast | None


_VALUES = [forecasts.c[item.name] for item in fields(StoredForecast)]
HAS_FORECAST = forecasts.c.key.is_not(None)


def posts_with_forecasts(
    connection: sa.Connection,
    author: StoredAuthor,
    *conditions: sa.ColumnElement[bool],
    kind: Kind | None = None,
    limit: int | None = None,
    offset: int = 0,
) -> list[ForecastPost]:
    """The author's own posts, the newest first, each with its forecast if it has one."""
    query = sa.select(posts.c.left_out, *_VALUES, *POST_FIELDS).select_from(posts.outerjoin(forecasts))
    query = query.where(posts.c.author_id == author.id, IS_OWN, *conditions, IS_KIND[kind] if kind else sa.true())
    rows = connection.execute(query.order_by(posts.c.created_at.desc(), posts.c.key.desc()).limit(limit).offset(offset))
    name, end = author.author, 1 + len(_VALUES)
    return [
        ForecastPost(post_of(name, row[end:]), row[0], None if row[1] is None else StoredForecast(*row[1:end]))
        for row in rows
    ]


def posted_between(start: datetime, end: datetime) -> sa.ColumnElement[bool]:
    return (posts.c.created_at >= ticks(start)) & (posts.c.created_at < ticks(end))


def forecast_counts(connection: sa.Connection, author_id: int) -> dict[Kind, int]:
    """Of each kind of post that has any."""
    query = sa.select(*(sa.func.count().filter(IS_KIND[kind]) for kind in KINDS)).select_from(forecasts.join(posts))
    counts = connection.execute(query.where(forecasts.c.author_id == author_id, IS_OWN)).one()
    return {kind: count for kind, count in zip(KINDS, counts, strict=True) if count}


def latest_post_times(connection: sa.Connection, author_ids: Sequence[int]) -> dict[int, datetime | None]:
    """By author id. An author with no posts of their own is absent."""
    query = sa.select(posts.c.author_id, sa.func.max(posts.c.created_at)).where(IS_OWN).group_by(posts.c.author_id)
    found = (connection.execute(query.where(posts.c.author_id.in_(chunk))) for chunk in in_chunks(author_ids))
    return {author_id: moment_of(latest) for rows in found for author_id, latest in rows}


def add_forecasts(connection: sa.Connection, author_id: int, by_post: dict[str, StoredForecast]) -> None:
    """By `post_key`. A post that already has a forecast keeps it, and one that is gone gets none."""
    if not (by_post and lock_authors(connection, author_id)):  # so that no import changes a key meanwhile
        return
    keys = {key: key for key in known_keys(connection, author_id, list(by_post))}
    if len(keys) < len(by_post):  # some may have been joined to a copy with an id
        stored = sa.select(*posts.c["key", "created_at", "text"]).where(posts.c.author_id == author_id)
        keys = {nameless_key(at, text): key for key, at, text in connection.execute(stored)} | keys
    rows: list[dict[str, Any]] = [
        vars(forecast) | {"author_id": author_id, "key": keys[name]}
        for name, forecast in by_post.items()
        if name in keys
    ]
    if rows:
        connection.execute(upsert(connection, forecasts).on_conflict_do_nothing(), rows)


def copy_forecasts(connection: sa.Connection, from_id: int, to_id: int) -> None:
    """After `copy_posts`."""
    rows = sa.select(sa.literal(to_id), *forecasts.c[1:]).where(forecasts.c.author_id == from_id)
    connection.execute(upsert(connection, forecasts).from_select(forecasts.c.keys(), rows).on_conflict_do_nothing())
