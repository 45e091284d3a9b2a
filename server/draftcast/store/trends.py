"""Snapshots of what was trending."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from draftcast.store.database import Moment, metadata, upsert

SNAPSHOT_LIFE = timedelta(hours=24)

trends = sa.Table(
    "trends",
    metadata,
    sa.Column("taken_at", Moment, primary_key=True),
    sa.Column("source", sa.Text, primary_key=True),
    sa.Column("terms", sa.JSON, nullable=False),
)


def put_trends(connection: sa.Connection, taken_at: datetime, terms: Iterable[str], source: str = "") -> None:
    values = {"terms": sorted({term.lower() for term in terms})}
    new = upsert(connection, trends).values(taken_at=taken_at, source=source, **values)
    connection.execute(new.on_conflict_do_update(index_elements=["taken_at", "source"], set_=values))


def get_trends(connection: sa.Connection, moments: Sequence[datetime]) -> list[frozenset[str] | None]:
    """For each moment, the terms of every source's latest snapshot in the day before it, or None without one."""
    if not moments:
        return []
    span = trends.c.taken_at.between(min(moments) - SNAPSHOT_LIFE, max(moments))
    snapshots = connection.execute(sa.select(trends).where(span).order_by(trends.c.taken_at)).all()
    times = [snapshot.taken_at for snapshot in snapshots]

    def trending(moment: datetime) -> frozenset[str] | None:
        near = snapshots[bisect_right(times, moment - SNAPSHOT_LIFE) : bisect_right(times, moment)]
        latest = {snapshot.source: snapshot.terms for snapshot in near}
        return frozenset().union(*latest.values()) if latest else None

    return [trending(moment) for moment in moments]


def latest_snapshots(connection: sa.Connection, limit: int) -> list[dict[str, Any]]:
    """The newest first."""
    query = sa.select(trends).order_by(trends.c.taken_at.desc(), trends.c.source).limit(limit)
    return [dict(row) for row in connection.execute(query).mappings()]
