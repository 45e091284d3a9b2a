"""A cell that says when to post: a date, a weekday, a time of day or a range of them, with or without a year."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import lru_cache

from draftcast.history.files.cells import cell_text, plain
from draftcast.history.files.plans.day_names import month_names, weekday_names
from draftcast.history.files.plans.zones import is_zone
from draftcast.history.times import AmbiguousDateError, DateOrder, date_order, parse_time
from draftcast.history.values import is_unknown, shown

_LONGEST = 80  # characters
_RECENT = timedelta(days=60)  # a date without a year is the coming one, unless it was this recent
_OPEN = frozenset("tbd tba tbc any anytime anyday auto whenever flexible best besttime queue".split())
_DAYS_AHEAD = {"today": 0, "tomorrow": 1}
_LINKING_WORDS = frozenset("at on the of this next st nd rd th er de del le à a las am um den feira".split())
_SERIAL_DAYS = range(45_000, 55_000)  # as a spreadsheet counts 2023 to 2050

_RESPELT = [
    (r"\b(?:12 ?)?(?:noon|midday)\b", "12:00"),
    (r"\b(?:12 ?)?midnight\b", "0:00"),
    (r"(?<![\d.])(\d\d?)\.(\d\d)(?= ?(?:[ap]\.?m\b|uhr\b|h\b))", r"\1:\2"),
    (r"(?<![\d:])(\d\d?) ?(?:h|時) ?(\d\d)(?!\d)分?", r"\1:\2"),
    (r"(?<=:\d\d) ?(?:uhr|hrs|h)\b", ""),
    (r"(?<![\d:])(\d\d?) ?(?:uhr\b|h\b|時)", r"\1:00"),
    (r"(?<![\d:])(\d\d?):00半", r"\1:30"),
    (r"(?<=\d)[t_](?=\d\d:)", "T"),
]
_ONE_CLOCK = r"\d\d?(?::\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]\.?m\b\.?)?| ?[ap]\.?m\b\.?)"
_CLOCK = re.compile(rf"(?<![\d:])({_ONE_CLOCK})(?:( ?(?:-|–|to) ?)({_ONE_CLOCK}))?", re.IGNORECASE)
_HOURS = re.compile(r"(\d\d?)[.,](\d\d?)|(\d\d?)(\d\d)?")
_YEARLESS = re.compile(r"(\d\d?) ?([/.月-]) ?(\d\d?)[.日]?")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_WORD = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True)
class Written:
    """What a cell says. The first of `day`, `yearless`, `weekday` and `days_ahead` that is set decides the date."""

    day: date | None = None
    yearless: tuple[int, int] | None = None  # a month and a day
    weekday: int | None = None
    days_ahead: int | None = None  # with a weekday, the fewest
    clock: time | None = None
    until: time | None = None  # the end of a range of hours
    zone: str = ""

    @property
    def names_date(self) -> bool:
        return bool(self.day or self.yearless)

    @property
    def names_day(self) -> bool:
        return self.names_date or self.weekday is not None or self.days_ahead is not None

    def date_from(self, now: datetime, start: date | None = None) -> date | None:
        """A weekday is the coming one, from `start` if that is later. `now` is on the plan's clock."""
        today = now.date()
        if self.yearless:
            return _with_year(self.yearless, self.weekday, today)
        if self.day or self.weekday is None:
            return self.day or (None if self.days_ahead is None else today + timedelta(self.days_ahead))
        passed = self.clock is not None and (self.until or self.clock) <= now.time()
        first = max(today + timedelta(self.days_ahead or passed), start or today)
        return first + timedelta((self.weekday - first.weekday()) % 7)


def read_time(cell: object, order: DateOrder | None, *, hours: bool = False) -> Written:
    """With `hours`, the column holds times of day, so 9, 930 and 9.30 are such. Raises ValueError."""
    if isinstance(cell, timedelta):
        cell = (datetime.min + cell % timedelta(days=1)).time()  # noqa: DTZ901 (a length of time has no zone)
    if isinstance(cell, datetime | time):  # a spreadsheet's fractions of a day fall a little short
        moment = cell if isinstance(cell, datetime) else datetime.combine(date.min, cell)
        moment = (moment + timedelta(milliseconds=500)).replace(microsecond=0)
        return Written(moment.date() if moment.year > 1904 else None, clock=moment.time())
    if isinstance(cell, date):
        return Written(cell)
    if is_unknown(cell) or plain(cell) in _OPEN:
        return Written()
    text = " ".join(unicodedata.normalize("NFKC", cell_text(cell)[: 2 * _LONGEST]).split())
    try:
        if len(text) <= _LONGEST:
            return _read(text, order, hours)
    except AmbiguousDateError:
        raise
    except (ValueError, OverflowError):
        pass
    raise ValueError(f"must be like 2031-05-04 09:00, Monday 9am or 4 May, not {shown(cell)}")


def any_reading(cell: object, *, hours: bool = False) -> Written | None:
    """To tell what a column holds, before the order of its dates is known."""
    for order in ("day-first", "month-first"):
        with suppress(ValueError):
            return read_time(cell, order, hours=hours)
    return None


def looks_like_time(cell: object) -> bool:
    """Where no header says that it is one. Most numbers are not, nor is `1/3`."""
    text = cell_text(cell).strip()
    if _NUMBER.fullmatch(text):
        return int(re.split("[.,]", text)[0][:9]) in _SERIAL_DAYS
    return not re.fullmatch(r"\d+[/-]\d+", text) and any_reading(cell) not in (None, Written())


def order_proved(cell: object) -> DateOrder | None:
    """What a date like 31/3, with or without its year, proves about the order of its neighbours."""
    match = (
        re.search(r"(?<![\d/.:-])(\d\d?) ?[/-] ?(\d\d?)(?![\d:])", cell[:_LONGEST]) if isinstance(cell, str) else None
    )
    return date_order(f"{match[1]}/{match[2]}/2000" if match else cell)


@lru_cache(maxsize=4096)
def _read(text: str, order: DateOrder | None, hours: bool) -> Written:
    if re.fullmatch(r"0[.,]\d{3,}|0[.,](?:25|5|75)", text):
        return read_time(timedelta(days=float(text.replace(",", "."))), order)
    if hours and (bare := _HOURS.fullmatch(text.partition(" ")[0])) and not _WORD.match(text.partition(" ")[2]):
        minutes = bare[2].ljust(2, "0") if bare[2] else bare[4] or "00"
        text = f"{bare[1] or bare[3]}:{minutes} {text.partition(' ')[2]}".strip()
    for pattern, spelling in _RESPELT:
        text = re.sub(pattern, spelling, text, flags=re.IGNORECASE)
    if not (found := _CLOCK.search(text)):
        return _day(text, order)
    before, after, clock = text[: found.start()], text[found.end() :].strip(), _clock(found[1])
    until = _clock(found[3]) if found[3] else None
    if until and found[2] == "-" and (until <= clock or before.endswith("T") or found[1].count(":") > 1):
        until, after = None, f"-{found[3]} {after}"  # an offset, as in 09:00-05:00
    zone, rest = _zone_and_rest(after)
    day = _day(f"{re.sub(r'(?<=[0-9])T$', '', before)} {rest}", order)
    if day.clock is not None or (until and until <= clock):
        raise ValueError
    return replace(day, clock=clock, until=until, zone=zone)


def _clock(text: str) -> time:
    moment = parse_time(f"2000-01-01 {text}")
    return moment.time() if moment else time()


def _zone_and_rest(after_clock: str) -> tuple[str, str]:
    if not after_clock or is_zone(after_clock):
        return after_clock, ""
    first, _, rest = after_clock.partition(" ")
    return (first, "" if is_zone(rest) or rest.startswith("(") else rest) if is_zone(first) else ("", after_clock)


def _day(text: str, order: DateOrder | None) -> Written:
    text = re.sub(r"\bat\s*$", "", text.strip(" ,·@-–")).strip(" ,")
    if not text:
        return Written()
    try:
        moment = parse_time(text, UTC, order) if not _YEARLESS.fullmatch(text) else None
    except AmbiguousDateError:
        raise
    except ValueError:
        moment = None
    if moment is None:
        return _worded_day(text.casefold(), order)
    names_zone = moment == parse_time(text, timezone(timedelta(hours=1)), order)
    clock = moment.time() if names_zone or moment.time() != time() else None
    return Written(moment.date(), clock=clock, zone="UTC" if names_zone else "")


def _worded_day(text: str, order: DateOrder | None) -> Written:
    """Such as `Mon 4 Jan`, `next Friday`, `4. März 2027` or `1月4日(月)`."""
    text = re.sub(r"(?:(\d{4})年)?(\d\d?)月(\d\d?)日?", lambda it: f"{it[1] or ''} {it[2]}月{it[3]} ", text)
    digits = re.search(r"(?<![\d/.-])" + _YEARLESS.pattern + r"(?![\d/.-])", text)
    rest = text.replace(digits[0], " ") if digits else text
    numbers = re.findall(r"\d+", rest)
    words = [word for word in _WORD.findall(rest) if word not in _LINKING_WORDS]
    years, days = [int(it) for it in numbers if len(it) == 4], [int(it) for it in numbers if len(it) != 4]
    months = [word for word in words if word in month_names()] if days else []
    if months:
        words.reverse()
        words.remove(months[-1])  # the first `mar` of two is a Tuesday
    if len(words) > 1 or len(years) > 1 or len(days) != bool(months) or (digits and days):
        raise ValueError
    if words and words[0] in _DAYS_AHEAD and not numbers and not digits:
        return Written(days_ahead=_DAYS_AHEAD[words[0]])
    weekday = weekday_names().get(words[0]) if words else None
    yearless = _month_and_day(digits, order) if digits else (month_names()[months[-1]], days[0]) if months else None
    if (words and weekday is None) or (not yearless and (years or not words)):
        raise ValueError
    if yearless:
        day = date(years[0] if years else 2000, *yearless)  # a leap year, to check it
        return Written(day) if years else Written(yearless=yearless, weekday=weekday)
    return Written(weekday=weekday, days_ahead=1 if "next" in text else None)


def _month_and_day(digits: re.Match[str], order: DateOrder | None) -> tuple[int, int]:
    if digits[2] == "月":
        return int(digits[1]), int(digits[3])
    try:
        moment = parse_time(f"{digits[1]}{digits[2]}{digits[3]}{digits[2]}2000", UTC, order) or datetime.now(UTC)
    except AmbiguousDateError:
        raise AmbiguousDateError(f"is {shown(digits[0])}, which could have the day or the month first") from None
    return moment.month, moment.day


def _with_year(month_and_day: tuple[int, int], weekday: int | None, today: date) -> date:
    days = []
    for year in range(today.year - 1, today.year + 2):
        with suppress(ValueError):
            days.append(date(year, *month_and_day))
    fitting = [day for day in days if (day.weekday() == weekday if weekday is not None else day >= today - _RECENT)]
    if not fitting:
        raise ValueError("names a day that neither this year nor the next has. Check it, or add the year")
    return fitting[0]
