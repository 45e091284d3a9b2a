"""A week or a month of an account's original posts, summed up for someone who does not use Draftcast."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Literal, cast, get_args
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from draftcast.addresses import address_of
from draftcast.errors import NotFoundError
from draftcast.modelling.insights.timeline import STARTS, typical_of
from draftcast.modelling.training.selection import default_goal
from draftcast.normalising import as_typed
from draftcast.posts import COUNTS, Count, Goal
from draftcast.services.results.listing import Result, results_of, surprises
from draftcast.services.results.recording import forecast_new_posts
from draftcast.services.writing.scoring import Scorers
from draftcast.store.authors import StoredAuthor
from draftcast.store.forecasts import ForecastPost, posted_between, posts_with_forecasts
from draftcast.store.models import version_in_use
from draftcast.store.posts import author_posts

Period = Literal["week", "month"]

MOST_SPANS, SPANNED_POSTS = 12, 1000  # of weeks, and of months, among the latest posts
BEST_POSTS = 3
DAY = timedelta(days=1)


@dataclass(frozen=True)
class Span:
    period: Period
    start: date
    name: str


@dataclass(frozen=True)
class Total:
    count: Count
    total: int
    before: int | None  # in the period before; None where it has no such count


@dataclass(frozen=True)
class Line:
    text: str
    link: str | None
    created_at: datetime  # on the account's clock
    count: int | None  # of the summary's goal
    settled: bool
    left_out: bool
    result: Result | None


@dataclass(frozen=True)
class Summary:
    author: StoredAuthor
    span: Span
    unfinished: bool  # the stored posts end within it, so it is compared with as many days of the period before
    goal: Goal
    lines: list[Line]  # the newest first
    posts_before: int
    typical: float | None  # of the goal, among settled posts
    typical_before: float | None
    totals: list[Total]
    best: list[Line]
    judged: list[Result]
    better: list[Line]
    worse: list[Line]


def latest_spans(connection: sa.Connection, author: StoredAuthor) -> list[Span]:
    """Those that have an original post: the weeks, then the months, the newest first."""
    zone, posts = ZoneInfo(author.time_zone), author_posts(connection, author, kind="original", latest=SPANNED_POSTS)
    days = {post.created_at.astimezone(zone).date() for post in posts}
    return [
        _span(period, start)
        for period in get_args(Period)
        for start in sorted(set(map(STARTS[period], days)), reverse=True)[:MOST_SPANS]
    ]


def summarise(scorers: Scorers, author: StoredAuthor, period: Period, day: date | None = None) -> Summary:
    """Of the period that holds `day`, or else the latest post."""
    forecast_new_posts(scorers, author)
    zone = ZoneInfo(author.time_zone)
    with scorers.app.database.snapshot() as connection:
        newest = author_posts(connection, author, kind="original", latest=1, with_left_out=True)
        if not newest:
            raise NotFoundError(f"{author} has no original posts to sum up. Add some first.")
        last_day = newest[0].created_at.astimezone(zone).date()
        span = _span(period, day or last_day)
        end, previous = _end(period, span.start), STARTS[period](span.start - DAY)
        unfinished = span.start <= last_day < end - DAY
        previous_end = min(previous + (last_day + DAY - span.start), span.start) if unfinished else span.start
        found, before = (
            posts_with_forecasts(connection, author, _during(days, zone), kind="original")
            for days in ((span.start, end), (previous, previous_end))
        )
        version = version_in_use(connection, author.id)
    if not found:
        raise NotFoundError(f"{author} has no original post in {span.name}. Choose another {period}.")
    trained_on = cast("Goal | None", version and version.goal)
    goal = author.goal or trained_on or default_goal([each.post for each in reversed(found)])
    lines = [_line(each, goal, zone) for each in found]
    results = [line.result for line in lines if line.result]
    line_of = {id(line.result): line for line in lines}
    return Summary(
        author=author,
        span=span,
        unfinished=unfinished,
        goal=goal,
        lines=lines,
        posts_before=len(before),
        typical=_typical(found, goal),
        typical_before=_typical(before, goal),
        totals=[Total(it, total, _total(before, it)) for it in COUNTS if (total := _total(found, it)) is not None],
        best=sorted((it for it in lines if it.count and not it.left_out), key=lambda it: -(it.count or 0))[:BEST_POSTS],
        judged=[result for result in results if result.outcome and not result.left_out],
        better=[line_of[id(result)] for result in surprises(results, "above")],
        worse=[line_of[id(result)] for result in surprises(results, "below")],
    )


def _span(period: Period, day: date) -> Span:
    start = STARTS[period](day)
    last = _end(period, start) - DAY
    opening = start.strftime(" %B %Y" if start.year != last.year else " %B" if start.month != last.month else "")
    week = f"{start.day}{opening} to {last.day} {last:%B %Y}"
    return Span(period, start, week if period == "week" else f"{start:%B %Y}")


def _end(period: Period, start: date) -> date:
    return STARTS[period](start + timedelta(days=7 if period == "week" else 31))


def _during(days: tuple[date, date], zone: ZoneInfo) -> sa.ColumnElement[bool]:
    return posted_between(*(datetime.combine(day, time(), zone) for day in days))


def _line(found: ForecastPost, goal: Goal, zone: ZoneInfo) -> Line:
    post, result = as_typed(found.post, zone), next(iter(results_of([found])), None)
    return Line(post.text, address_of(post), post.created_at, getattr(post, goal), post.settled, found.left_out, result)


def _total(found: list[ForecastPost], count: Count) -> int | None:
    known = [value for each in found if (value := getattr(each.post, count)) is not None]
    return sum(known) if known else None


def _typical(found: list[ForecastPost], goal: Goal) -> float | None:
    counts = [getattr(each.post, goal) for each in found if each.post.settled and not each.left_out]
    known = [count for count in counts if count is not None]
    return typical_of(known) if known else None
