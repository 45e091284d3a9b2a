"""Authors' posts. They come in through `staging`."""

import json
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from hashlib import blake2b
from typing import Any

import sqlalchemy as sa

from draftcast.posts import AUDIENCE_SIZES, FLAGS, SETTLING_TIME, STORED_COUNTS, Author, Kind, Post
from draftcast.store.authors import StoredAuthor, author_column, authors, bump_revision
from draftcast.store.database import in_chunks, metadata, upsert

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)
SETTLING_TICKS = SETTLING_TIME // _TICK


def post_columns() -> list[sa.Column[Any]]:
    """Times are `ticks`, which both databases subtract alike and load quickly."""
    return [
        # Whether the source gave `counted_at`. If not, that is the time of import, and the counts may be any age.
        sa.Column("dated", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("id", sa.Text),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("fullness", sa.Integer, nullable=False),  # which of two copies of a post has the better text
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("counted_at", sa.BigInteger),
        sa.Column("urls", sa.Text),  # a JSON list
        *(sa.Column(name, sa.Boolean) for name in FLAGS),
        *(sa.Column(name, sa.BigInteger) for name in (*STORED_COUNTS, *AUDIENCE_SIZES)),
    ]


posts = sa.Table(
    "posts",
    metadata,
    author_column(primary_key=True),
    *post_columns(),
    sa.Column("left_out", sa.Boolean, nullable=False, server_default=sa.false()),  # of training, by the author's wish
    sa.Index(None, "author_id", "created_at"),
)

# Posts that were deleted or replaced by an edit, so that an older file cannot bring them back.
withdrawn_posts = sa.Table(
    "withdrawn_posts",
    metadata,
    author_column(primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("reason", sa.Text, nullable=False),
)

IS_OWN = posts.c.is_repost.is_not(True)
_IS_THREAD, _IS_REPLY = posts.c.continues_thread.is_(True), posts.c.is_reply.is_(True)
IS_KIND = {"thread": _IS_THREAD, "reply": _IS_REPLY & ~_IS_THREAD, "original": ~_IS_REPLY & ~_IS_THREAD}
_IS_SETTLED = posts.c.counted_at - posts.c.created_at >= SETTLING_TICKS
_TEACHES_ALL = IS_OWN & ~posts.c.left_out & ~authors.c.made_up
_PLAIN = ("id", "text", *FLAGS, *STORED_COUNTS, *AUDIENCE_SIZES)
POST_FIELDS = [posts.c[name] for name in ("created_at", "counted_at", "urls", *_PLAIN)]
_IN_ORDER = (posts.c.created_at, posts.c.key)


@dataclass(frozen=True)
class Holdings:
    """What is stored of one author. Only `reposts` counts reposts of others."""

    posts: int = 0
    reposts: int = 0
    left_out: int = 0
    first_at: datetime | None = None
    last_at: datetime | None = None


def ticks(moment: datetime) -> int:
    """Microseconds since 1970."""
    return (moment - _EPOCH) // _TICK


def moment_of(ticks: int | None) -> datetime | None:
    return None if ticks is None else _EPOCH + _TICK * ticks


def post_key(post: Post) -> str:
    """What tells a stored post from its author's others: its id, or without one its time and text."""
    return post.id or nameless_key(ticks(post.created_at), post.text)


def nameless_key(created_at: int, text: str) -> str:
    """Spacing and the way that accents are encoded make no difference."""
    return _digest(created_at, " ".join(unicodedata.normalize("NFC", text).split()))


def _digest(created_at: int, text: str) -> str:
    return "~" + blake2b(f"{created_at} {text}".encode(), digest_size=12).hexdigest()


def author_posts(
    connection: sa.Connection,
    author: StoredAuthor,
    *,
    kind: Kind | None = None,
    latest: int | None = None,
    before: datetime | None = None,
    settled: bool = False,
    with_left_out: bool = False,
) -> list[Post]:
    """The author's own posts, oldest first. `settled` keeps only those with counts that have settled."""
    query = sa.select(*POST_FIELDS).where(posts.c.author_id == author.id, IS_OWN)
    query = query.where(IS_KIND[kind]) if kind else query
    query = query.where(posts.c.created_at < ticks(before)) if before else query
    query = query.where(_IS_SETTLED) if settled else query
    query = query if with_left_out else query.where(~posts.c.left_out)
    rows = connection.execute(query.order_by(*(column.desc() for column in _IN_ORDER)).limit(latest)).all()
    name = author.author
    return [post_of(name, row) for row in reversed(rows)]


def author_reposts(connection: sa.Connection, author: Author, before: datetime) -> list[Post]:
    """What the author reposted, oldest first. These have no counts."""
    named = (authors.c.network == author.network) & (authors.c.handle == author.handle)
    query = sa.select(*POST_FIELDS).join_from(posts, authors).where(named, ~IS_OWN, posts.c.created_at < ticks(before))
    return [post_of(author, row) for row in connection.execute(query.order_by(*_IN_ORDER))]


def everyones_posts(connection: sa.Connection, *, latest: int | None = None) -> list[Post]:
    """Every real author's own posts that training may read, oldest first."""
    query = sa.select(authors.c.network, authors.c.handle, *POST_FIELDS).join_from(posts, authors)
    order = (posts.c.created_at.desc(), authors.c.handle, posts.c.key)
    rows = connection.execute(query.where(_TEACHES_ALL).order_by(*order).limit(latest)).all()
    return [post_of(Author(*row[:2]), row[2:]) for row in reversed(rows)]


def response_counts(connection: sa.Connection) -> tuple[int, int]:
    """How many of `everyones_posts` have a settled count of replies or reposts, and how many of those had any."""
    known = _IS_SETTLED & (posts.c.replies.is_not(None) | posts.c.reposts.is_not(None))
    query = sa.select(sa.func.count(), sa.func.count().filter((posts.c.replies > 0) | (posts.c.reposts > 0)))
    counted, answered = connection.execute(query.join_from(posts, authors).where(_TEACHES_ALL, known)).one()
    return counted, answered


def every_post(connection: sa.Connection, author: StoredAuthor, page: int = 5000) -> Iterator[Post]:
    """All that is stored, reposts too, oldest first and a page at a time. Only these say if they are `undated`."""
    undated = sa.case((posts.c.counted_at.is_not(None) & ~posts.c.dated, sa.true()))
    query = (
        sa.select(posts.c.key, undated, *POST_FIELDS)
        .where(posts.c.author_id == author.id)
        .order_by(*_IN_ORDER)
        .limit(page)
    )
    name, rest = author.author, query
    while rows := connection.execute(rest).all():
        yield from (post_of(name, row[2:], undated=row[1]) for row in rows)
        rest = query.where(sa.tuple_(*_IN_ORDER) > (rows[-1].created_at, rows[-1].key))


def holdings(connection: sa.Connection, author_id: int | None = None) -> dict[int, Holdings]:
    """By author id, for one author or all. An author with no posts is absent."""
    count, own_time = sa.func.count(), sa.case((IS_OWN, posts.c.created_at))
    counts = (count.filter(IS_OWN), count.filter(~IS_OWN), count.filter(posts.c.left_out))
    query = sa.select(posts.c.author_id, *counts, sa.func.min(own_time), sa.func.max(own_time))
    query = query if author_id is None else query.where(posts.c.author_id == author_id)
    rows = connection.execute(query.group_by(posts.c.author_id))
    return {row[0]: Holdings(row[1], row[2], row[3], moment_of(row[4]), moment_of(row[5])) for row in rows}


def known_keys(connection: sa.Connection, author_id: int, keys: Sequence[str]) -> set[str]:
    query = sa.select(posts.c.key).where(posts.c.author_id == author_id)
    return {key for chunk in in_chunks(keys) for key in connection.scalars(query.where(posts.c.key.in_(chunk)))}


def keys_meant(connection: sa.Connection, author_id: int, saved: Collection[str]) -> list[str]:
    """The stored keys for those in an account's download, which may digest a post's text exactly as it stands."""
    if not saved:
        return []
    rows = connection.execute(sa.select(*posts.c["key", "created_at", "text"]).where(posts.c.author_id == author_id))
    return [
        key for key, at, text in rows if key in saved or nameless_key(at, text) in saved or _digest(at, text) in saved
    ]


def withdrawals(connection: sa.Connection, author_id: int) -> dict[str, str]:
    """Each post's id, with the reason."""
    query = sa.select(*withdrawn_posts.c["key", "reason"]).where(withdrawn_posts.c.author_id == author_id)
    return {key: reason for key, reason in connection.execute(query.order_by(withdrawn_posts.c.key))}  # noqa: C416


def left_out_keys(connection: sa.Connection, author_id: int) -> set[str]:
    return set(connection.scalars(sa.select(posts.c.key).where(posts.c.author_id == author_id, posts.c.left_out)))


def set_left_out(connection: sa.Connection, author_id: int, keys: Sequence[str], left_out: bool) -> int:
    """Leave posts out of training, or take them back. Returns how many changed."""
    change = (
        posts.update().where(posts.c.author_id == author_id, posts.c.left_out != left_out).values(left_out=left_out)
    )
    changed = sum(connection.execute(change.where(posts.c.key.in_(chunk))).rowcount for chunk in in_chunks(keys))
    if changed:
        bump_revision(connection, author_id)
    return changed


def ids_between(
    connection: sa.Connection, author_id: int, after: datetime | None, until: datetime | None
) -> dict[str, bool]:
    """Each with whether it is a repost's."""
    query = sa.select(posts.c.id, ~IS_OWN).where(posts.c.author_id == author_id, posts.c.id.is_not(None))
    query = query.where(posts.c.created_at > ticks(after)) if after else query
    query = query.where(posts.c.created_at < ticks(until)) if until else query
    return {post_id: bool(is_repost) for post_id, is_repost in connection.execute(query)}


def copy_posts(connection: sa.Connection, from_id: int, to_id: int) -> None:
    """Give one author those of another's posts that they lack."""
    rows = sa.select(sa.literal(to_id), *posts.c[1:]).where(posts.c.author_id == from_id)
    connection.execute(upsert(connection, posts).from_select(posts.c.keys(), rows).on_conflict_do_nothing())
    bump_revision(connection, to_id)


def post_of(author: Author, row: Sequence[Any], undated: bool | None = None) -> Post:
    created_at, counted_at, urls, *plain = row
    return Post(
        author=author,
        created_at=_EPOCH + _TICK * created_at,
        counted_at=moment_of(counted_at),
        undated=True if undated else None,
        urls=None if urls is None else tuple(json.loads(urls)),
        **dict(zip(_PLAIN, plain, strict=True)),
    )
