"""One author's results over time, and the traits that went with better and worse ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import groupby
from typing import Literal
from zoneinfo import ZoneInfo

import numpy as np

from draftcast.modelling.advice.habits import habits_of
from draftcast.modelling.advice.past import PAST_POSTS
from draftcast.modelling.insights.effects import Effects, find_effects
from draftcast.modelling.insights.traits import Group, traits_of
from draftcast.modelling.training.selection import MIN_POSTS, default_goal, log_counts, usable_posts, with_count
from draftcast.normalising import as_typed
from draftcast.plugin.levels import share_beaten
from draftcast.posts import Goal, Post

Step = Literal["day", "week", "month", "quarter", "year"]

MOST_STUDIED = 3000  # the latest posts, whose traits are tested
SAME_OPENING = 8  # words, which make two posts one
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
    posts = with_count(originals, goal)
    days = [post.created_at.astimezone(zone).date() for post in posts]
    step = _step(days)
    studied = posts_to_study(posts, zone)
    groups = {}
    if studied:
        ordinals = np.array([post.created_at.toordinal() for post in studied])
        groups = find_effects(traits_of(studied), log_counts(studied, [goal])[:, 0], ordinals)
        if not _time_matters(posts[-PAST_POSTS:], goal, zone):
            groups["hours"], groups["days"] = _doubted(groups["hours"]), _doubted(groups["days"])
    periods = _periods([_STARTS[step](day) for day in days], [getattr(post, goal) for post in posts])
    return Insights(goal, time_zone, len(posts), len(studied), step, periods, groups)


def posts_to_study(posts: Sequence[Post], zone: ZoneInfo) -> list[Post]:
    """The latest, as typed, or none if they are too few. A post sent many times counts once, or its words would all
    look proven."""
    firsts: dict[object, Post] = {}
    for place, post in enumerate(as_typed(post, zone) for post in posts[-MOST_STUDIED:]):
        firsts.setdefault(post.words[:SAME_OPENING] if len(post.words) >= SAME_OPENING else place, post)
    return list(firsts.values()) if len(firsts) >= MIN_POSTS else []


def _time_matters(posts: Sequence[Post], goal: Goal, zone: ZoneInfo) -> bool:
    """The advice's own test, so that no hour is said to help here while the advice says that none does."""
    times = [post.created_at.astimezone(zone) for post in posts]
    return habits_of(list(zip(times, share_beaten(log_counts(posts, [goal])[:, 0]), strict=True))).time_matters


def _doubted(found: Effects) -> Effects:
    return replace(found, effects=[replace(effect, verdict="unclear") for effect in found.effects])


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
