"""One author's results over time, and the traits that went with better and worse ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby
from typing import Literal
from zoneinfo import ZoneInfo

import numpy as np

from draftcast.modelling.insights.effects import Effects
from draftcast.modelling.insights.findings import LATEST_POSTS, Findings
from draftcast.modelling.insights.traits import Group
from draftcast.modelling.training.selection import default_goal, usable_posts, with_count
from draftcast.normalising import as_typed
from draftcast.posts import Goal, Post

Step = Literal["day", "week", "month", "quarter", "year"]

MOST_PERIODS, LEAST_POSTS_PER_PERIOD = 80, 6

_STARTS: dict[Step, Callable[[date], date]] = {
    "day": lambda day: day,
    "week": lambda day: day - timedelta(days=day.weekday()),
    "month": lambda day: day.replace(day=1),
    "quarter": lambda day: date(day.year, day.month - (day.month - 1) % 3, 1),
    "year": lambda day: date(day.year, 1, 1),
}


@dataclass(frozen=True)
class Period:
    """The quartiles of its posts' counts."""

    start: date
    posts: int
    low: float
    typical: float
    high: float


@dataclass(frozen=True)
class Insights:
    goal: Goal
    time_zone: str
    posts: int  # original, settled, not left out, and with a count of the goal
    studied: int  # how many of them the effects rest on; 0 where they are too few
    step: Step
    periods: list[Period]
    groups: dict[Group, Effects]


def insights_of(history: Sequence[Post], goal: Goal | None, time_zone: str) -> Insights:
    """`history` has the unsettled posts too, so that the latest are those that advice reads."""
    originals = [post for post in usable_posts(history) if post.kind == "original"]
    goal, zone = goal or default_goal(originals), ZoneInfo(time_zone)
    posts = with_count(originals, goal)
    days = [post.created_at.astimezone(zone).date() for post in posts]
    step = _step(days)
    latest = sorted((post for post in history if post.kind == "original"), key=lambda post: post.created_at)
    findings = Findings([as_typed(post, zone) for post in latest[-LATEST_POSTS:]], goal, with_topics=True)
    periods = _periods([_STARTS[step](day) for day in days], [getattr(post, goal) for post in posts])
    return Insights(goal, time_zone, len(posts), findings.studied, step, periods, findings.groups)


def _step(days: list[date]) -> Step:
    """The shortest whose periods are few enough to draw and full enough to have a median."""
    most = min(MOST_PERIODS, max(len(days) // LEAST_POSTS_PER_PERIOD, 4))
    distinct = set(days)
    return next((step for step, start in _STARTS.items() if len(set(map(start, distinct))) <= most), "year")


def _periods(starts: list[date], counts: list[int]) -> list[Period]:
    periods = []
    for start, pairs in groupby(zip(starts, counts, strict=True), key=lambda pair: pair[0]):
        own = [count for _, count in pairs]
        periods.append(Period(start, len(own), *np.quantile(own, [0.25, 0.5, 0.75]).tolist()))
    return periods
