"""The failure of each model's last training, where the same training would fail again."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from draftcast.store.authors import author_column
from draftcast.store.database import Moment, metadata, now, upsert

obstacles = sa.Table(
    "obstacles",
    metadata,
    sa.Column("conditions", sa.Text, primary_key=True),
    author_column(),  # None for the response model
    sa.Column("message", sa.Text, nullable=False),
    sa.Column("met_at", Moment, nullable=False, default=now),
)


@dataclass(frozen=True)
class Obstacle:
    conditions: str  # a digest of what the training had to work with
    author_id: int | None
    message: str
    met_at: datetime


def list_obstacles(connection: sa.Connection, since: datetime) -> list[Obstacle]:
    return [Obstacle(*row) for row in connection.execute(sa.select(obstacles).where(obstacles.c.met_at > since))]


def put_obstacle(connection: sa.Connection, author_id: int | None, conditions: str, message: str) -> None:
    clear_obstacle(connection, author_id)
    new = upsert(connection, obstacles).values(conditions=conditions, author_id=author_id, message=message)
    connection.execute(new.on_conflict_do_nothing())


def clear_obstacle(connection: sa.Connection, author_id: int | None) -> None:
    connection.execute(obstacles.delete().where(obstacles.c.author_id == author_id))
