"""A draft as a caller sends it."""

import re
from datetime import UTC, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo

from draftcast.errors import InvalidInputError
from draftcast.history.native import parse_draft
from draftcast.history.times import parse_time
from draftcast.posts import Author, Draft, check_draft
from draftcast.services.accounts.naming import resolve_name
from draftcast.services.application import Application
from draftcast.services.people.access import OWNER, Access
from draftcast.store.authors import find_author

_TIME_OF_DAY = re.compile(r"\d{1,2}(?::\d\d|\s?[ap]\.?m\b)(?!.* - )", re.IGNORECASE)


def read_draft(app: Application, record: object, access: Access = OWNER) -> Draft:
    draft = parse_draft(record, lambda name: resolve_name(app, name, access))
    check_draft(draft)
    return draft


def planned_time(app: Application, author: Author | None, written: str) -> datetime | None:
    """On the account's clock, unless it names a zone. A time of day alone is the next one."""
    with app.database.read() as connection:
        stored = find_author(connection, author) if author else None
    try:
        return _next_moment(written.strip(), ZoneInfo(stored.time_zone) if stored else UTC)
    except ValueError:
        raise InvalidInputError(f"'{written}' is not a clear time. Give one like 09:00 or 2031-05-04T09:00.") from None


def _next_moment(written: str, zone: tzinfo) -> datetime | None:
    if not _TIME_OF_DAY.match(written):
        return parse_time(written, zone)
    now = datetime.now(zone)
    moments = (parse_time(f"{now.date() + timedelta(days=days)} {written}", zone) for days in range(-1, 3))
    return next(moment for moment in moments if moment and moment > now - timedelta(minutes=1))
