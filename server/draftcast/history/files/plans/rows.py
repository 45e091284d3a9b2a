"""One row of a plan: whose it is, what it posts, and when."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cached_property
from typing import Any, NamedTuple

from draftcast.errors import InvalidInputError
from draftcast.history.files.cells import cell_text, links_in
from draftcast.history.files.plans.contents import addresses_in, has_picture, is_account, mark_in, ticked
from draftcast.history.files.plans.networks import networks_in
from draftcast.history.files.plans.reading import Numbered, Plan
from draftcast.history.files.plans.times import Written, read_time
from draftcast.history.files.plans.zones import zone_meant
from draftcast.history.questions import AmbiguousDatesError
from draftcast.history.times import AmbiguousDateError
from draftcast.history.values import is_unknown, shown
from draftcast.posts import FLAGS, Network

NOON = time(12)  # of a post planned for a day but no time
_SUBJECTS = {"earliest": "The earliest time", "latest": "The latest time"}


class Whose(NamedTuple):
    name: str  # of an account, as written
    networks: tuple[Network, ...]
    elsewhere: bool  # it is only for networks that Draftcast does not score
    channel: str  # what its network's cell says, where that names none


@dataclass(frozen=True)
class When:
    """A row's time, or else the limits on one."""

    zone: tzinfo
    at: datetime | None = None  # what to score it for, unless a time is chosen
    exact: bool = False
    earliest: datetime | None = None
    latest: datetime | None = None
    opens: time | None = None  # on any day
    closes: time | None = None
    day_above: bool = False  # its date was left blank under another's


@dataclass
class RowReader:
    plan: Plan
    now: datetime
    start: date | None = None  # of the days being planned
    zones: Mapping[str, tzinfo] = field(default_factory=dict)  # answers, by the name that the plan uses

    def whose(self, row: Numbered) -> Whose:
        name, channel = (self._label(row, each) for each in ("author", "network"))
        switches = [it for it in self.plan.columns.get("switch", []) if ticked(_at(row, it.place))]
        if not name and is_account(channel):
            name, channel = channel, ""
        by_name, by_channel = (networks_in("" if is_account(each) else each) for each in (name, channel))
        named = [by_name, by_channel, *(networks_in(column.name) for column in switches)]
        networks = tuple(dict.fromkeys(network for each in named for network in each.ours))
        elsewhere = not networks and any(each.other for each in named)
        unknown = by_channel.rest and not by_channel.ours and not by_channel.other
        return Whose(name if by_name.rest or is_account(name) else "", networks, elsewhere, channel if unknown else "")

    def text(self, row: Numbered) -> str:
        return cell_text(self.plan.cell(row[1], "text"))

    def record(self, row: Numbered) -> dict[str, Any]:
        """A draft in the native format, without its author and time."""
        if any(str(cell).strip() for cell in row[1][len(self.plan.names) :]):
            raise InvalidInputError("It has more cells than the header. Put quotation marks around text with commas.")
        flags = {flag: self._flag(row, flag) for flag in FLAGS if flag != "has_media"}
        if "has_media" in self.plan.columns:
            flags["has_media"] = any(map(has_picture, self.plan.cells(row[1], "has_media")))
        if mark := mark_in(self.plan.cell(row[1], "type")):
            flags[mark] = True
        links = [link for cell in self._targets(row, "urls") for link in addresses_in(cell)]
        return {**flags, "text": self.text(row), "urls": list(dict.fromkeys(links)) or None}

    def pictures(self, row: Numbered) -> list[str]:
        """Those that have a web address."""
        cells = self._targets(row, "has_media")
        return [link for cell in cells for link in links_in(str(cell).replace(",http", " http"))]

    def missing_link(self, row: Numbered) -> str | None:
        """What its link's cell says, where that is a label without an address."""
        labels = [it for it in self._targets(row, "urls") if has_picture(it) and not addresses_in(it)]
        return shown(labels[0]) if labels else None

    def when(self, row: Numbered, own_zone: tzinfo) -> When:
        written, zone_name = self._written(row)
        above = None if written.names_day or written.clock is None else self._days_above.get(row[0])
        if above:
            written = replace(self._written(above)[0], clock=written.clock, until=written.until, zone=written.zone)
        zone = zone_meant(written.zone or zone_name, own_zone, self.zones)
        day, limits = self._date(written, zone), self._limits(row, own_zone, When(zone, day_above=bool(above)))
        if day and not written.names_date:
            day += timedelta(weeks=self._weeks.get(row[0], 0))
        if day is None and written.clock is None:
            return limits
        if written.clock is not None:
            limits = replace(limits, zone=zone)
        exact = day is not None and written.clock is not None and written.until is None
        if written.clock is not None and not exact:
            limits = replace(limits, opens=written.clock, closes=written.until or written.clock)
        at = _moment(day or self._next_day_with(written.clock, zone), (written.clock or NOON), zone)
        if exact or day is None:
            return replace(limits, at=at, exact=exact)
        first, last = _moment(day, time.min, zone), _moment(day, time.max, zone)
        return replace(
            limits, at=at, earliest=max(first, limits.earliest or first), latest=min(last, limits.latest or last)
        )

    def _written(self, row: Numbered) -> tuple[Written, str]:
        """What its date, weekday and time of day say together, and the zone that the columns give them."""
        day, clock = self._read(row, "created_at"), self._read(row, "clock")
        if not day.names_day and (weekday := self._read(row, "weekday")) != Written():
            day = weekday
        if clock.names_date and not day.names_day:
            day = clock
        elif clock.clock is not None and day.clock in (None, time()):
            day = replace(day, clock=clock.clock, until=clock.until, zone=clock.zone or day.zone)
        return day, self._zone_name(row, "clock", "created_at", "weekday")

    def _limits(self, row: Numbered, own_zone: tzinfo, when: When) -> When:
        for name, daily, edge in (("earliest", "opens", time.min), ("latest", "closes", time.max)):
            if (written := self._read(row, name)) == Written():
                continue
            zone_name = written.zone or self._zone_name(row, name, "clock", "created_at")
            zone = zone_meant(zone_name, own_zone, self.zones)
            day = self._date(written, zone, when.earliest)
            change: dict[str, Any] = {daily: written.clock, "zone": zone}
            when = replace(when, **({name: _moment(day, (written.clock or edge), zone)} if day else change))
        return when

    def _read(self, row: Numbered, name: str) -> Written:
        column = next(iter(self.plan.columns.get(name, [])), None)
        hours = name == "clock" or bool(column and column.meaning.names_clock and column.unit == "clock")
        try:
            return read_time(self._whole(row, name), self.plan.order, hours=hours)
        except AmbiguousDateError as problem:
            raise AmbiguousDatesError(f"Row {row[0]}: The time {problem}") from None
        except ValueError as problem:
            raise InvalidInputError(f"{_SUBJECTS.get(name, 'The time')} {problem}.") from None

    def _whole(self, row: Numbered, name: str) -> object:
        """A date or a time of day, with the parts of it that stand in other columns."""
        cell = self.plan.cell(row[1], name)
        year, month, minute, half = (self._label(row, part) for part in ("year", "month", "minute", "half_day"))
        if name == "created_at" and month and cell:
            return f"{month}月{cell_text(cell)}日 {year}" if month.isdecimal() else f"{cell_text(cell)} {month} {year}"
        if name == "clock" and (minute or half) and cell != "":
            hour = cell_text(cell)
            return f"{hour}:{minute:0>2} {half}" if hour.isdecimal() and len(hour) < 3 else f"{hour} {half}"
        return cell

    def _date(self, written: Written, zone: tzinfo, after: datetime | None = None) -> date | None:
        try:
            return written.date_from(self.now.astimezone(zone), after.astimezone(zone).date() if after else self.start)
        except ValueError as problem:
            raise InvalidInputError(f"The time {problem}.") from None

    def _next_day_with(self, clock: time | None, zone: tzinfo) -> date:
        now = self.now.astimezone(zone)
        return date.fromordinal(now.toordinal() + ((clock or NOON) <= now.time()))

    def _zone_name(self, row: Numbered, *fields: str) -> str:
        headed = (column.meaning.zone for name in fields for column in self.plan.columns.get(name, []))
        return self._label(row, "time_zone") or next(filter(None, headed), "")

    @cached_property
    def _days_above(self) -> dict[int, Numbered | None]:
        """For each row with no day, the nearest above it that has one: people write a date once for a day's posts."""
        found, latest = {}, None
        for row in self.plan.rows:
            if self.plan.cells(row[1], "created_at") or self.plan.cells(row[1], "weekday"):
                latest = row
            else:
                found[row[0]] = latest
        return found

    @cached_property
    def _weeks(self) -> dict[int, int]:
        """By row: how many of the plan's weeks come before its own, where a column names them."""
        order: dict[str, int] = {}
        found, week = {}, ""
        for row in self.plan.rows:
            week = self._label(row, "week") or week
            found[row[0]] = order.setdefault(week, len(order)) if week else 0
        return found

    def _label(self, row: Numbered, name: str) -> str:
        cell = self.plan.cell(row[1], name)
        return "" if is_unknown(cell) else cell_text(cell if not isinstance(cell, str) else cell.strip())

    def _flag(self, row: Numbered, flag: str) -> bool | None:
        """A yes or a no, or else what it answers or quotes."""
        cell = self.plan.cell(row[1], flag)
        if flag == "continues_thread" and (part := cell_text(cell).partition("/"))[0].strip().isdecimal() and part[1]:
            return part[0].strip() != "1"
        return None if is_unknown(cell) else ticked(cell) is not False

    def _targets(self, row: Numbered, name: str) -> list[object]:
        """A cell's hyperlink stands in for its label."""
        places = (column.place for column in self.plan.columns.get(name, []))
        return [cell for at in places if (cell := self.plan.links.get((row[0], at)) or _at(row, at))]


def _at(row: Numbered, place: int) -> object:
    return row[1][place] if place < len(row[1]) else ""


def _moment(day: date, clock: time, zone: tzinfo) -> datetime:
    if not 1970 <= day.year < 2200:
        raise InvalidInputError(f"The time is in the year {day.year}. Check it.")
    return datetime.combine(day, clock, zone).astimezone(UTC)
