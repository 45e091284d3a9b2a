"""Gives a time to each of an account's planned posts that has none."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from draftcast.modelling.advice.times import NOTICE
from draftcast.modelling.checks.checking import Check
from draftcast.modelling.planning.preferences import Preferences, preferences
from draftcast.modelling.planning.spreading import Window, spread
from draftcast.modelling.scoring.scorer import Scorer
from draftcast.posts import Draft
from draftcast.services.people.access import Access
from draftcast.services.writing.advising import Advisers
from draftcast.services.writing.plans.entries import Entry

MOST_DAYS = 92


@dataclass(frozen=True)
class Period:
    """The days asked for, on each account's own clock."""

    days: int
    start: date | None = None  # tomorrow, if None
    weekends: bool = True
    opens: time | None = None
    closes: time | None = None

    def bounds(self, now: datetime, zone: tzinfo) -> tuple[datetime, datetime]:
        start = self.start or now.astimezone(zone).date() + timedelta(1)
        first, last = datetime.combine(start, time.min, zone), datetime.combine(start, time.max, zone)
        return first.astimezone(UTC), (last + timedelta(self.days - 1)).astimezone(UTC)


def give_times(
    advisers: Advisers, access: Access, entries: Sequence[Entry], period: Period, now: datetime
) -> str | None:
    """The entries are of one account. Returns a sentence on how their times were chosen."""
    untimed = [entry for entry in entries if not entry.when.exact and entry.draft.kind == "original"]
    if not untimed:
        return None
    zone = untimed[0].zone

    def liking(scorer: Scorer, drafts: list[Draft]) -> Preferences:
        return preferences(scorer, advisers.past(scorer, drafts[0]), drafts, zone)

    liked = advisers.scorers.use([entry.draft for entry in untimed], access, liking)
    taken = [entry.at for entry in entries if entry.when.exact and entry.at]
    for entry, at in zip(untimed, spread([_window(it, period, now) for it in untimed], taken, liked), strict=True):
        if at:
            entry.at, entry.chosen, entry.draft = at, True, replace(entry.draft, created_at=at)
        elif not entry.at or entry.at > now:
            entry.warnings.append(
                Check("no_time", "No time to come fits its earliest and latest, so it was given none.")
            )
    if not any(entry.chosen for entry in untimed):
        return None
    if liked.time_matters:
        return "Time makes a difference here, so each day’s posts take its best hours, kept apart."
    if liked.known:
        return "When you post makes no clear difference, so the posts are just spaced out, at your usual hours."
    return "There is no telling yet which times do best, so the posts are just spaced out."


def _window(entry: Entry, period: Period, now: datetime) -> Window:
    """A row's own limits prevail where they miss the days asked for."""
    when, soon = entry.when, now + NOTICE
    start, end = period.bounds(now, entry.zone)
    first, last = max(start, when.earliest or start, soon), min(end, when.latest or end)
    if first > last and when.earliest and when.earliest > end:
        last = min(first + (end - start), when.latest or first + (end - start))
    elif first > last and when.latest and when.latest < start:
        first = max(when.earliest or soon, soon, last - (end - start))
    if when.opens or when.closes:
        return Window(first, last, when.zone, when.opens, when.closes, period.weekends)
    window = Window(first, last, entry.zone, period.opens, period.closes, period.weekends)
    own_hours = when.earliest and when.latest and when.latest - when.earliest < timedelta(hours=22)
    return replace(window, opens=None, closes=None) if own_hours else window
