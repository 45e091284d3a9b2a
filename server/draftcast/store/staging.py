"""Bulk changes to posts. They gather in temporary tables, which lock nothing and vanish with the connection,
and are published in one transaction."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

import sqlalchemy as sa

from draftcast.posts import AUDIENCE_SIZES, FLAGS, STORED_COUNTS, Post
from draftcast.store.authors import authors, new_revision
from draftcast.store.database import Database, in_chunks, now, upsert
from draftcast.store.merging import differs, fullness, merged
from draftcast.store.posts import post_columns, post_key, posts, ticks, withdrawn_posts
from draftcast.store.twins import DAY, Copy, shifted_twins, twins

_BATCH = 2000
_BATCH_CHARACTERS = 5_000_000
_temporary = sa.MetaData()


def _table(name: str, *columns: sa.Column[Any]) -> sa.Table:
    slot = sa.Column("slot", sa.Integer, primary_key=True, autoincrement=False)
    return sa.Table(name, _temporary, slot, *columns, prefixes=["TEMPORARY"])


# A slot is the caller's number for an author, who may not exist until the posts are published.
_slots = _table("staged_slots", sa.Column("author_id", sa.Integer, unique=True))
_staged = _table("staged_posts", *post_columns())
_withdrawn = _table("staged_withdrawals", sa.Column("key", sa.Text, primary_key=True), sa.Column("reason", sa.Text))
_by_author = (
    sa.select(_slots.c.author_id, _staged).join_from(_staged, _slots, _staged.c.slot == _slots.c.slot).subquery()
)
_compiled: dict[tuple[str, bool, bool], Any] = {}

_POST_COLUMNS = [column.name for column in post_columns()]
_counts, _flags = attrgetter(*STORED_COUNTS), attrgetter(*FLAGS)
_NO_COUNTS = (None,) * len(STORED_COUNTS)


@dataclass
class Changes:
    """By author id, but for `refused`: the staged posts that were withdrawn, by reason; and `new_keys`."""

    staged: Counter[int] = field(default_factory=Counter)
    added: Counter[int] = field(default_factory=Counter)
    updated: Counter[int] = field(default_factory=Counter)
    removed: Counter[int] = field(default_factory=Counter)
    refused: Counter[str] = field(default_factory=Counter)
    new_keys: dict[str, str] = field(default_factory=dict)  # of posts without an id that joined their twins


@contextmanager
def staging(database: Database, *, live: bool = False, zoned: bool = False) -> Iterator["Stage"]:
    """`live` says that the posts come straight from their network, and `zoned` that their time zone was given."""
    with database.read() as connection:
        connection.detach()  # so that closing it drops the tables
        _temporary.create_all(connection, checkfirst=False)
        yield Stage(database, connection, live, zoned)


class Stage:
    def __init__(self, database: Database, connection: sa.Connection, live: bool, zoned: bool) -> None:
        self._database, self._connection, self._live, self._zoned = database, connection, live, zoned
        self._started = ticks(now())
        self._rows: list[tuple[Any, ...]] = []
        self._characters = 0
        self._withdrawals: dict[tuple[int, str], str] = {}
        self._insert_sql = str(self._once("staging", self._insert_of_tuples, literal_binds=True)).replace("@", "%s")

    def add(self, slot: int, post: Post) -> None:
        counts = _NO_COUNTS if post.is_repost else _counts(post)
        counted_at = None if counts == _NO_COUNTS else ticks(post.counted_at) if post.counted_at else self._started
        urls = None if post.urls is None else json.dumps(post.urls) if post.urls else "[]"
        identity = (slot, post.counted_at is not None and not post.undated, post_key(post), post.id)
        content = (post.text, fullness(post), ticks(post.created_at), counted_at, urls)
        self._rows.append((*identity, *content, *_flags(post), *counts, post.followers, post.following))
        self._characters += len(post.text)
        if len(self._rows) >= _BATCH or self._characters >= _BATCH_CHARACTERS:
            self._flush()

    def add_stored(self, slot: int, author_id: int) -> None:
        """An author's posts and withdrawals, exactly as stored. Call it while `publishing`."""
        rows = sa.select(sa.literal(slot), *posts.c[*_POST_COLUMNS]).where(posts.c.author_id == author_id)
        self._connection.execute(self._insert().from_select(_staged.c.keys(), rows))
        gone = sa.select(sa.literal(slot), *withdrawn_posts.c["key", "reason"])
        insert = upsert(self._connection, _withdrawn).on_conflict_do_nothing()
        self._connection.execute(
            insert.from_select(_withdrawn.c.keys(), gone.where(withdrawn_posts.c.author_id == author_id))
        )

    def withdraw(self, slot: int, post_id: str, reason: str) -> None:
        """Remove a post, and keep it from being imported again."""
        self._withdrawals[slot, post_id] = reason

    @contextmanager
    def publishing(self, *, alone: bool = False) -> Iterator[sa.Connection]:
        """The transaction in which to call `publish`. `alone` is as in `Database.write`."""
        self._flush()
        rows = [{"slot": slot, "key": key, "reason": reason} for (slot, key), reason in self._withdrawals.items()]
        with self._transaction("BEGIN"):
            if rows:
                self._connection.execute(_withdrawn.insert(), rows)
            if not self._database.is_sqlite:
                self._connection.exec_driver_sql(f"ANALYZE {', '.join(_temporary.tables)}")
        with self._transaction(self._database.begin_write(alone=alone)):
            yield self._connection

    def publish(self, author_ids: Mapping[int, int]) -> Changes:
        """Merge what was staged into the posts of each slot's author."""
        run, changes = self._connection.execute, Changes()
        run(_slots.insert(), [{"slot": slot, "author_id": author_id} for slot, author_id in author_ids.items()])
        # One import at a time for each author. Nothing stored is read before this, or another could change it.
        locked = sa.select(authors.c.id).where(authors.c.id.in_(sa.select(_slots.c.author_id))).order_by(authors.c.id)
        run(locked.with_for_update(key_share=True)).all()
        for slot in self._slots_to_pair(author_ids):
            changes.new_keys |= self._pair(slot, author_ids[slot])
        self._withdraw(changes)

        new = _by_author.c
        changes.staged.update(dict(run(sa.select(new.author_id, sa.func.count()).group_by(new.author_id)).all()))
        changes.updated.update(self._merge())
        names = ["author_id", *_POST_COLUMNS]
        unseen = sa.select(*(new[name] for name in names)).where(sa.true())  # SQLite's grammar needs a WHERE here
        changes.added.update(
            self._authors(upsert(self._connection, posts).from_select(names, unseen).on_conflict_do_nothing())
        )
        self._touch_authors(list(changes.added + changes.updated + changes.removed))
        return changes

    def _flush(self) -> None:
        if self._rows:
            with self._transaction("BEGIN"):
                self._connection.exec_driver_sql(self._insert_sql, self._rows)
        self._rows, self._characters = [], 0

    def _once(self, name: str, statement: Callable[[], Any], **options: bool) -> Any:
        """Compiled once in each process: the rules of merging take longer to compile than most imports to run."""
        key = name, self._database.is_sqlite, self._live
        if key not in _compiled:
            _compiled[key] = statement().compile(self._connection, compile_kwargs=options)
        return _compiled[key]

    def _insert(self) -> Any:
        insert = upsert(self._connection, _staged)
        merge = merged(_staged.c, insert.excluded, together=True)
        return insert.on_conflict_do_update(index_elements=["slot", "key"], set_=merge)

    def _insert_of_tuples(self) -> Any:
        """Rows as plain tuples go in several times quicker than when bound by name."""
        mark: Any = sa.literal_column("?" if self._database.is_sqlite else "@")
        return self._insert().values(dict.fromkeys(_staged.c.keys(), mark)).inline()  # a batch cannot have a RETURNING

    def _merge(self) -> Iterator[int]:
        """Gives each changed post's author."""
        update = self._once("merging", self._update)
        named = update.params
        constants = tuple(map(named.get, update.positiontup)) if update.positional else named
        return iter(self._connection.exec_driver_sql(str(update), constants).scalars())

    def _update(self) -> Any:
        new = _by_author.c
        same = (posts.c.author_id == new.author_id) & (posts.c.key == new.key)
        values = merged(posts.c, new, live=self._live)
        return posts.update().where(same, differs(posts.c, values)).values(values).returning(posts.c.author_id)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        self._connection.exec_driver_sql(begin)
        yield
        self._connection.exec_driver_sql("COMMIT")

    def _authors(self, change: Any) -> Iterator[int]:
        """Run a change to posts, giving each changed row's author."""
        return iter(self._connection.scalars(change.returning(posts.c.author_id)))

    def _slots_to_pair(self, author_ids: Mapping[int, int]) -> list[int]:
        """Those with posts that have no id, and others that these could be copies of."""
        run = self._connection.execute
        kinds: dict[int, list[bool]] = defaultdict(list)
        for slot, nameless in run(sa.select(_staged.c.slot, _staged.c.id.is_(None)).distinct()):
            kinds[slot].append(nameless)
        stored = sa.select(_slots.c.slot, posts.c.id.is_(None)).where(posts.c.author_id == _slots.c.author_id)
        for slot, nameless in run(stored.distinct()):
            kinds[slot].append(nameless)
        return [slot for slot in author_ids if any(kinds[slot]) and len(kinds[slot]) > 1]

    def _twins(self, slot: int, author_id: int) -> dict[str, Copy]:
        staged = sa.select(*(_staged.c[name] for name in Copy._fields)).where(_staged.c.slot == slot)
        first, last = (staged.with_only_columns(end(_staged.c.created_at)) for end in (sa.func.min, sa.func.max))
        near = posts.c.created_at.between(first.scalar_subquery() - DAY, last.scalar_subquery() + DAY)
        stored = sa.select(*(posts.c[name] for name in Copy._fields)).where(posts.c.author_id == author_id, near)
        new, old = ({row[0]: Copy(*row) for row in self._connection.execute(query)} for query in (staged, stored))
        pairs = twins((new | old).values())
        arriving, standing = (
            [copy for key, copy in these.items() if copy.id is None and key not in those and key not in pairs]
            for these, those in ((new, old), (old, new))
        )
        return pairs | (shifted_twins(standing, arriving) if self._zoned else shifted_twins(arriving, standing))

    def _pair(self, slot: int, author_id: int) -> dict[str, str]:
        """Give each post without an id, staged or stored, the key of its twin, whose time is the better one."""
        run, pairs = self._connection.execute, self._twins(slot, author_id)
        for keys in in_chunks(list(pairs), _BATCH):
            taken = _staged.delete().where(_staged.c.slot == slot, _staged.c.key.in_(keys)).returning(_staged)
            rows = [
                (
                    slot,
                    row.dated,
                    (twin := pairs[row.key]).key,
                    twin.id,
                    row.text,
                    row.fullness - 1,
                    twin.created_at,
                    *row[7:],
                )
                for row in run(taken).all()
            ]
            if rows:
                self._connection.exec_driver_sql(self._insert_sql, rows)
        if pairs:
            new, other = sa.bindparam("new", type_=sa.Text), posts.alias()
            is_taken = sa.exists().where(other.c.author_id == author_id, other.c.key == new)
            rename = posts.update().where(posts.c.author_id == author_id, posts.c.key == sa.bindparam("old"), ~is_taken)
            renames = [{"old": old, "new": twin.key, "new_id": twin.id} for old, twin in pairs.items()]
            run(rename.values(key=new, id=sa.bindparam("new_id"), fullness=posts.c.fullness - 1), renames)
        return {old: twin.key for old, twin in pairs.items()}

    def _withdraw(self, changes: Changes) -> None:
        run, gone = self._connection.execute, withdrawn_posts.c
        listed = (
            (gone.author_id == _slots.c.author_id) & (_slots.c.slot == _staged.c.slot) & (gone.key == _staged.c.key)
        )
        if self._live:  # the network shows them, so they stand
            seen = sa.select(_slots.c.author_id, _staged.c.key).where(_slots.c.slot == _staged.c.slot)
            run(withdrawn_posts.delete().where(sa.tuple_(gone.author_id, gone.key).in_(seen)))
        fresh = sa.select(_slots.c.author_id, _withdrawn.c.key).where(_slots.c.slot == _withdrawn.c.slot)
        record = upsert(self._connection, withdrawn_posts).from_select(
            gone.keys(), fresh.add_columns(_withdrawn.c.reason)
        )
        run(record.on_conflict_do_nothing())
        changes.removed.update(
            self._authors(posts.delete().where(sa.tuple_(posts.c.author_id, posts.c.key).in_(fresh)))
        )
        changes.refused.update(self._connection.scalars(sa.select(gone.reason).where(listed)))
        barred = sa.select(_slots.c.slot, gone.key).where(gone.author_id == _slots.c.author_id)
        run(_staged.delete().where(sa.tuple_(_staged.c.slot, _staged.c.key).in_(barred)))

    def _touch_authors(self, author_ids: list[int]) -> None:
        """Mark their models stale, and note their latest known audience."""
        values: dict[str, Any] = {"revision": new_revision()}
        for name in () if self._live else AUDIENCE_SIZES:
            known = sa.select(posts.c[name]).where(posts.c.author_id == authors.c.id, posts.c[name].is_not(None))
            latest = known.order_by(sa.func.coalesce(posts.c.counted_at, 0).desc(), posts.c.created_at.desc()).limit(1)
            values[name] = sa.func.coalesce(latest.scalar_subquery(), authors.c[name])
        for chunk in in_chunks(author_ids):
            self._connection.execute(authors.update().where(authors.c.id.in_(chunk)).values(values))
