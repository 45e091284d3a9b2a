"""The server's own small facts: named values, and which of its processes are alive."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from draftcast.store.database import Moment, metadata, now, upsert

HEARTBEAT_SECONDS = 10
SILENCE = timedelta(seconds=4 * HEARTBEAT_SECONDS)  # after which a process counts as gone

state = sa.Table(
    "state",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.JSON),
    sa.Column("changed_at", Moment, nullable=False),
)
processes = sa.Table(
    "processes",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("role", sa.Text, nullable=False),
    sa.Column("seen_at", Moment, nullable=False),
)


@dataclass(frozen=True)
class Process:
    name: str  # host and process id
    role: str
    seen_at: datetime


def get_value(connection: sa.Connection, name: str) -> Any:
    return connection.scalar(sa.select(state.c.value).where(state.c.name == name))


def put_value(connection: sa.Connection, name: str, value: Any) -> None:
    values = {"value": value, "changed_at": now()}
    new = upsert(connection, state).values(name=name, **values)
    connection.execute(new.on_conflict_do_update(index_elements=["name"], set_=values))


def take_turn(connection: sa.Connection, name: str, every: timedelta) -> bool:
    """True for one caller in each period, across all processes."""
    new = upsert(connection, state).values(name=name, changed_at=now())
    due = state.c.changed_at <= now() - every
    turn = new.on_conflict_do_update(index_elements=["name"], set_={"changed_at": now()}, where=due)
    return connection.execute(turn.returning(state.c.name)).first() is not None


def mark_alive(connection: sa.Connection, name: str, role: str) -> None:
    values = {"role": role, "seen_at": now()}
    new = upsert(connection, processes).values(name=name, **values)
    connection.execute(new.on_conflict_do_update(index_elements=["name"], set_=values))


def list_processes(connection: sa.Connection) -> list[Process]:
    since = now() - SILENCE
    query = sa.select(processes).where(processes.c.seen_at >= since).order_by(processes.c.role, processes.c.name)
    return [Process(*row) for row in connection.execute(query)]


def delete_processes(connection: sa.Connection, which: sa.ColumnElement[bool]) -> None:
    connection.execute(processes.delete().where(which))
