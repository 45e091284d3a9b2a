"""How often stale models are retrained."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa

from draftcast.errors import InvalidInputError
from draftcast.services.application import Application
from draftcast.store.database import now
from draftcast.store.state import get_value, put_value

DEFAULT_HOURS, LONGEST_HOURS = 24, 24 * 366
_NAME = "retraining schedule"


@dataclass(frozen=True)
class Schedule:
    every_hours: int | None  # None where it is off
    next_at: datetime | None


def get_schedule(app: Application) -> Schedule:
    with app.database.read() as connection:
        return _read(connection) or _from_now(DEFAULT_HOURS)


def set_schedule(app: Application, every_hours: int | None) -> Schedule:
    if every_hours is not None and not 1 <= every_hours <= LONGEST_HOURS:
        raise InvalidInputError(f"Give a number of hours from 1 to {LONGEST_HOURS:,}.")
    with app.database.write() as connection:
        return _write(connection, _from_now(every_hours))


def retraining_is_due(app: Application) -> bool:
    """If so, the next one is set a period ahead."""
    with app.database.write() as connection:
        schedule = _read(connection) or _write(connection, _from_now(DEFAULT_HOURS))
        if due := schedule.next_at is not None and schedule.next_at <= now():
            _write(connection, _from_now(schedule.every_hours))
        return due


def _from_now(every_hours: int | None) -> Schedule:
    return Schedule(every_hours, now() + timedelta(hours=every_hours) if every_hours else None)


def _read(connection: sa.Connection) -> Schedule | None:
    saved = get_value(connection, _NAME)
    return Schedule(saved["hours"], saved["next"] and datetime.fromisoformat(saved["next"])) if saved else None


def _write(connection: sa.Connection, schedule: Schedule) -> Schedule:
    put_value(
        connection, _NAME, {"hours": schedule.every_hours, "next": schedule.next_at and schedule.next_at.isoformat()}
    )
    return schedule
