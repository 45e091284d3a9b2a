"""Gives each of one account's drafts a time: evenly over its days, then as well and as far apart as each day allows."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from draftcast.modelling.planning.preferences import Preferences
from draftcast.plugin import Array

CROWDED = 60  # minutes; two posts that are closer compete
WIDE_GAPS, NARROW_GAPS = (240, 180, 120, 90, CROWDED), (45, 30, 20, 15, 10, 5, 1)  # minutes, tried in turn
WAKING = range(8, 22)  # hours that may be used when the usual ones are full
_MINUTES = np.arange(24 * 60)
_ODDNESS = sum(0.01 * (_MINUTES % step > 0) for step in (60, 30, 15))  # among equals, the rounder time


@dataclass(frozen=True)
class Window:
    """When a draft may go out."""

    first: datetime
    last: datetime
    zone: tzinfo
    opens: time | None = None  # on each day
    closes: time | None = None  # if before `opens`, the hours run past midnight
    weekends: bool = True

    @property
    def days(self) -> list[date]:
        first, last = (moment.astimezone(self.zone).date() for moment in (self.first, self.last))
        days = [first + timedelta(step) for step in range((last - first).days + 1)]
        return [day for day in days if self.weekends or day.weekday() < 5] or days


class _Slots(NamedTuple):
    """Times on one day, in order."""

    minutes: Array  # since 1970
    worth: Array
    usual: Array

    def where(self, kept: Array) -> "_Slots":
        return _Slots(*(values[kept] for values in self))


def spread(windows: Sequence[Window], taken: Sequence[datetime], liked: Preferences) -> list[datetime | None]:
    """Drafts with the same window keep their order. None where a window holds no time at all."""
    alike = defaultdict(list)
    for place, window in enumerate(windows):
        alike[window].append(place)
    diary, times = _Diary(taken, liked), dict[int, datetime]()
    for window in sorted(alike, key=lambda each: (each.last - each.first, not (each.opens or each.closes))):
        times.update(zip(alike[window], diary.book(window, len(alike[window])), strict=False))
    return [times.get(place) for place in range(len(windows))]


class _Diary:
    def __init__(self, taken: Sequence[datetime], liked: Preferences) -> None:
        self._liked, self._days = liked, dict[tuple[date, tzinfo], _Slots]()
        self._taken = np.sort([-np.inf, *(moment.timestamp() // 60 for moment in taken), np.inf])
        self._load = Counter(moment.astimezone(liked.zone).date() for moment in taken)

    def book(self, window: Window, count: int) -> list[datetime]:
        slots = self._slots(window, any_hour=bool(window.opens or window.closes)) or self._slots(window, any_hour=True)
        booked: list[float] = []
        for day, share in sorted(self._shares(slots, count).items()) if slots else ():
            minutes = self._pick(slots[day], share)
            self._taken = np.sort([*self._taken, *minutes])
            self._load[day] += share
            booked += minutes
        return [datetime.fromtimestamp(60 * minute, UTC) for minute in sorted(booked)]

    def _slots(self, window: Window, *, any_hour: bool) -> dict[date, _Slots]:
        opens, closes = (60 * it.hour + it.minute for it in (window.opens or time.min, window.closes or time.max))
        after, before = opens <= _MINUTES, closes >= _MINUTES
        hours = after & before if opens <= closes else after | before
        first, last = -(-window.first.timestamp() // 60), window.last.timestamp() // 60
        grid, awake = (_MINUTES % 5 == 0) | (opens == _MINUTES), any_hour | np.isin(_MINUTES // 60, WAKING)
        found = {}
        for day in window.days:
            whole = self._day(day, window.zone)
            kept = hours & (whole.minutes >= first) & (whole.minutes <= last) & (awake | whole.usual)
            if (kept := kept & (grid | (whole.minutes == first) if any_hour else grid)).any():
                found[day] = whole.where(kept)
        return found

    def _day(self, day: date, zone: tzinfo) -> _Slots:
        """Every minute. An hour that the clocks skip is never within a window."""
        if (day, zone) not in self._days:
            hours = [datetime.combine(day, time(hour), zone).astimezone(UTC) for hour in range(24)]
            starts = [
                it.timestamp() // 60 if it.astimezone(zone).hour == at else -np.inf for at, it in enumerate(hours)
            ]
            own = [hour.astimezone(self._liked.zone) for hour in hours]
            worth = [self._liked.worth[hour.weekday(), hour.hour] for hour in own]
            usual = np.repeat([self._liked.usual[hour.hour] for hour in own], 60)
            self._days[day, zone] = _Slots(
                np.repeat(starts, 60) + _MINUTES % 60, np.repeat(worth, 60) - _ODDNESS, usual
            )
        return self._days[day, zone]

    def _shares(self, slots: dict[date, _Slots], count: int) -> Counter[date]:
        """The emptiest days first, while they have room. Fewer drafts than days take one day from each stretch."""
        free = {day: its.minutes[self._clearance(its.minutes) >= CROWDED] for day, its in slots.items()}
        room = {
            day: len(np.unique((minutes - minutes[:1]) // CROWDED)) if len(minutes) else 0
            for day, minutes in free.items()
        }
        shares = Counter[date]()
        while left := count - shares.total():
            roomy = [day for day in slots if shares[day] < room[day]]
            loads = {day: self._load[day] + shares[day] for day in roomy}
            loads = loads or {day: (self._load[day] + shares[day] + 1) // max(room[day], 1) for day in slots}
            least = min(loads.values())
            emptiest = [day for day, load in loads.items() if load == least]
            previous = date.min
            bounds = np.linspace(0, len(emptiest), min(left, len(emptiest)) + 1).round().astype(int)
            for stretch in (emptiest[start:end] for start, end in pairwise(bounds)):
                apart = [day for day in stretch if (day - previous).days > 1]
                previous = self._best_day(apart or stretch, slots)
                shares[previous] += 1
        return shares

    def _best_day(self, days: list[date], slots: dict[date, _Slots]) -> date:
        if self._liked.time_matters:
            return max(days, key=lambda day: slots[day].worth.max())
        return days[(len(days) - 1) // 2]

    def _pick(self, slots: _Slots, count: int) -> list[float]:
        """The widest gap that the usual hours allow, and other hours only before crowding."""
        usual = slots.where(slots.usual)
        tries = [*((usual, gap) for gap in WIDE_GAPS), *((slots, gap) for gap in WIDE_GAPS + NARROW_GAPS)]
        for some, gap in tries:
            if picked := _best_apart(some.where(self._clearance(some.minutes) >= gap), count, gap):
                return picked
        return [float(minute) for minute in np.resize(slots.minutes, count)]

    def _clearance(self, minutes: Array) -> Array:
        """From the nearest time that is taken."""
        after = np.searchsorted(self._taken, minutes)
        nearest: Array = np.minimum(self._taken[after] - minutes, minutes - self._taken[after - 1])
        return nearest


def _best_apart(slots: _Slots, count: int, gap: int) -> list[float]:
    """The slots worth most together of those `gap` apart, by dynamic programming. Empty if there are too few."""
    if len(slots.minutes) < count or slots.minutes[-1] - slots.minutes[0] < (count - 1) * gap:
        return []
    before = np.searchsorted(slots.minutes, slots.minutes - gap, side="right")  # how many slots may precede each
    totals = [slots.worth]  # for each number of picks, the best total that ends at each slot
    for _ in range(count - 1):
        totals.append(slots.worth + np.append(-np.inf, np.maximum.accumulate(totals[-1]))[before])
    if not np.isfinite(totals[-1].max()):
        return []
    picked, end = [], len(before)
    for total in reversed(totals):
        place = int(total[:end].argmax())
        picked.append(float(slots.minutes[place]))
        end = before[place]
    return picked
