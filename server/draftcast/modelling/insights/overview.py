"""One author's results over time, and the traits that went with better and worse ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby
from typing import Literal
from zoneinfo import ZoneInfo

import numpy as np

from draftcast.modelling.insights.effects import Effects, find_effects
from draftcast.modelling.insights.traits import Group, traits_of
from draftcast.modelling.selection import MIN_POSTS, default_goal, knowing, log_counts, usable_posts
from draftcast.posts import Goal, Post
from draftcast.typed import as_typed

Step = Literal["day", "week", "month", "quarter", "year"]

MOST_STUDIED = 3000  # the latest posts, whose traits are tested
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
    originals = [post for post in usable_posts(history) if post.kind == "original"]
    goal, zone = goal or default_goal(originals), ZoneInfo(time_zone)
    posts = knowing(originals, goal)
    days = [post.created_at.astimezone(zone).date() for post in posts]
    step = _step(days)
    studied = [as_typed(post, zone) for post in posts[-MOST_STUDIED:]] if len(posts) >= MIN_POSTS else []
    groups = {}
    if studied:
        ordinals = np.array([day.toordinal() for day in days[-MOST_STUDIED:]])
        groups = find_effects(traits_of(studied), log_counts(studied, [goal])[:, 0], ordinals)
    periods = _periods([_STARTS[step](day) for day in days], [getattr(post, goal) for post in posts])
    return Insights(goal, time_zone, len(posts), len(studied), step, periods, groups)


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
