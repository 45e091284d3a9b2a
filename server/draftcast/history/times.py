"""Times as files and people spell them. Nothing is guessed: what could be read two ways is refused."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import Literal
from zoneinfo import ZoneInfo

from draftcast.history.values import is_unknown, shown

DateOrder = Literal["day-first", "month-first"]

_YEARS = range(1970, 2200)
_X_EPOCH = datetime(2010, 11, 4, 1, 42, 54, 657_000, UTC)
_BLUESKY_DIGITS = str.maketrans("234567abcdefghijklmnopqrstuvwxyz", "0123456789abcdefghijklmnopqrstuv")
_FIRST_TIMED_X_ID = 10**14  # earlier ids were serial numbers
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_MONTHS = {name: f"{n:02}" for n, name in enumerate("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(), 1)}
# Only abbreviations that mean one thing: CST, IST and BST do not.
_HOURS_AHEAD = {"UTC": 0, "GMT": 0, "Z": 0, "EST": -5, "EDT": -4, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
_HOURS_AHEAD |= {"CET": 1, "CEST": 2, "MEZ": 1, "MESZ": 2, "EET": 2, "EEST": 3, "JST": 9, "AEST": 10, "AEDT": 11}

_X_TIME = re.compile(r"\w{3} (\w{3}) (\d\d) (\d\d:\d\d:\d\d) ([+-]\d{4}) (\d{4})")
_NUMBER = re.compile(r"\d{1,13}(?:[.,]\d+)?")
_UNIX_TIME = re.compile(r"\d{10,13}(?:\.\d+)?")
_SERIAL_DAY = re.compile(r"[3-9]\d{4}(?:[.,]0+)?")
_NUMERIC_DATE = re.compile(r"(?:[^\W\d]+\.?,? )?(\d{1,4}) ?([-/.年]) ?(\d{1,2}) ?[-/.月] ?(\d{1,4})(?!\d)[日.]?(.*)")
_CLOCK = re.compile(
    r"[\s,T@-]*(?:at )?(?:(\d{1,2})(?:[:.h](\d\d)(?:[:.](\d\d)(?:[.,](\d+))?)?|(?= ?[ap])) ?(?:([ap])\.?m\.?)?)?"
    r" ?(?:Uhr)?\(?([A-Z]{1,4})?\)? ?(?:([+-])(\d{1,2})(?::?(\d\d))?)?(?: \(.*\)| [A-Z]{3,4})?",
    re.IGNORECASE,
)
_CLOCK_START = re.compile(r"(?<![\d:])\d{1,2}(?::\d\d| ?[ap]\.?m\b)", re.IGNORECASE)


class AmbiguousDateError(ValueError):
    pass


def parse_time(value: object, zone: tzinfo = UTC, order: DateOrder | None = None) -> datetime | None:
    """The moment in UTC. `zone` is for times that name none, and `order` for dates like 01/02/2024."""
    try:
        moment = _read_quickly(value) or (None if is_unknown(value) else _read(value, order))
        if moment is None:
            return None
        if moment.year in _YEARS:
            return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)
    except AmbiguousDateError:
        raise
    except (ValueError, ArithmeticError, LookupError):
        pass
    raise ValueError(f"must be a time like 2024-03-31T14:05:00Z, not {shown(value)}")


def date_order(value: object) -> DateOrder | None:
    """What a date like 31/03/2024 proves about the order of its neighbours."""
    match = _NUMERIC_DATE.match(value.strip()) if isinstance(value, str) and not value[:4].isdigit() else None
    if match is None or len(match[1]) > 2:
        return None
    return "day-first" if int(match[1]) > 12 else "month-first" if int(match[3]) > 12 else None


def with_time_of_day(day: object, clock: object) -> object:
    """One value for `parse_time`, from a date and a time that stand apart. Either may already hold both."""
    if clock is None or _CLOCK_START.search(str(day).replace("T", " ").removesuffix(" 00:00:00")):
        return day
    if day is None or isinstance(clock, date) or (_NUMERIC_DATE.match(str(clock)) and len(str(clock)) > 12):
        return clock
    if _UNIX_TIME.fullmatch(str(day)):
        return day
    if _SERIAL_DAY.fullmatch(str(day)):
        day = _SPREADSHEET_EPOCH + timedelta(days=int(str(day)[:5]))
    written = f"{day:%Y-%m-%d}" if isinstance(day, date) else day
    return f"{written} {clock:%H:%M:%S}" if isinstance(clock, time) else f"{written} {clock}"


def x_id_time(post_id: str) -> datetime | None:
    """X's ids hold the time of posting."""
    if not post_id.isdecimal() or len(post_id) > 19 or not _FIRST_TIMED_X_ID <= int(post_id) < 2**63:
        return None
    return (_X_EPOCH + timedelta(milliseconds=int(post_id) >> 22)).replace(microsecond=0)


def id_time(network: str, post_id: str) -> datetime | None:
    """When an id was issued. Mastodon's start with milliseconds, and Bluesky's with microseconds in base 32."""
    with suppress(ValueError, OverflowError, OSError):
        if network == "bluesky":
            return datetime.fromtimestamp((int(post_id.translate(_BLUESKY_DIGITS), 32) >> 10) / 1e6, UTC)
        return x_id_time(post_id) if network == "x" else datetime.fromtimestamp((int(post_id) >> 16) / 1e3, UTC)
    return None


def zone_in(header: str) -> tzinfo | None:
    """The zone that a column's header names, as in `Date (UTC+2)` or `Time (Europe/Paris)`."""
    for name in re.findall(r"[A-Z][a-z]+/[\w/]+|\b[A-Z]{3,4}(?:[+-][\d:]+)?(?![A-Z])", header):
        with suppress(ValueError, LookupError, OSError):
            return ZoneInfo(name) if "/" in name else _with_clock(_SPREADSHEET_EPOCH, f"0:00 {name}").tzinfo
    return None


def _read_quickly(value: object) -> datetime | None:
    """The spellings that nearly all posts come in: ISO 8601, and X's own."""
    if not isinstance(value, str):
        return value if isinstance(value, datetime) else None
    if x := _X_TIME.fullmatch(value):
        return datetime.fromisoformat(f"{x[5]}-{_MONTHS[x[1]]}-{x[2]}T{x[3]}{x[4]}")
    try:
        return datetime.fromisoformat(value) if value[4:5] == "-" else None
    except ValueError:
        return None


def _read(value: object, order: DateOrder | None) -> datetime:
    if not isinstance(value, str | int | float | date) or len(text := " ".join(str(value).split())) > 80:
        raise ValueError
    if (len(text) != 8 and _NUMBER.fullmatch(text)) or (text[5:6] in (".", ",") and _NUMBER.fullmatch(text)):
        return _from_number(float(text.replace(",", ".")))
    with suppress(ValueError):
        return _read_quickly(text) or datetime.fromisoformat(text)
    if numeric := _NUMERIC_DATE.fullmatch(text):
        return _with_clock(_numeric_date(numeric, order), numeric[5])
    clock = _CLOCK_START.search(text)
    if clock and clock.start() == 0 and " - " in text:  # 2:05 PM - 31 Mar 2024
        return _with_clock(_worded_date(text.partition(" - ")[2]), text.partition(" - ")[0])
    split = clock.start() if clock else len(text)
    return _with_clock(_worded_date(text[:split]), text[split:])


def _from_number(number: float) -> datetime:
    """Days as a spreadsheet counts them, or Unix time in seconds or milliseconds."""
    if 36_000 < number < 100_000:
        return _with_clock(_SPREADSHEET_EPOCH, "") + timedelta(seconds=round(number * 86_400))
    seconds = number / 1000 if number > 10**11 else number
    if seconds < 10**9:
        raise ValueError
    return datetime.fromtimestamp(seconds, UTC)


def _numeric_date(match: re.Match[str], order: DateOrder | None) -> date:
    first, second, third = int(match[1]), int(match[3]), int(match[4])
    if len(match[1]) == 4:
        return date(first, second, third)
    order = order or date_order(match[0]) or ("day-first" if first == second or match[2] == "." else None)
    if order is None:
        raise AmbiguousDateError(f"is {shown(match[0])}, which could have the day or the month first")
    day, month = (first, second) if order == "day-first" else (second, first)
    return date(third + 2000 if len(match[4]) == 2 else third, month, day)


@lru_cache(maxsize=4096)
def _worded_date(text: str) -> date:
    """Such as `Fri, Feb 6, 2026`. dateutil fills in what is missing, so two fillings must agree."""
    from dateutil.parser import parse

    readings = {parse(text.strip(" ,·@-"), default=datetime(n, n, n, tzinfo=UTC), ignoretz=True).date() for n in (1, 3)}
    if len(readings) > 1 or not any(map(str.isalpha, text)):
        raise ValueError
    return readings.pop()


def _with_clock(day: date, text: str) -> datetime:
    match = _CLOCK.fullmatch(text)
    if match is None:
        raise ValueError
    hours, minutes, seconds, fraction, half, zone_name, sign, zone_hours, zone_minutes = match.groups("")
    hour = int(hours or 0)
    if half and hour <= 12:
        hour = hour % 12 + (12 if half.lower() == "p" else 0)
    zone = None
    if sign:
        zone = timezone(int(sign + "1") * timedelta(hours=int(zone_hours), minutes=int(zone_minutes or 0)))
    elif zone_name:
        zone = timezone(timedelta(hours=_HOURS_AHEAD[zone_name.upper()]))
    microsecond = int(fraction[:6].ljust(6, "0"))
    return datetime(day.year, day.month, day.day, hour, int(minutes or 0), int(seconds or 0), microsecond, zone)
