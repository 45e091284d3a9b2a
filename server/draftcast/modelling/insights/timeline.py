"""An author's results over time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby
from typing import Literal

import numpy as np

from draftcast.modelling.results.wording import amount, on_average
from draftcast.posts import Goal

Step = Literal["day", "week", "month", "quarter", "year"]

MOST_PERIODS, LEAST_POSTS_PER_PERIOD = 80, 6
STEADY_POSTS = 30  # a period with fewer borrows from those beside it
FEWEST_TO_SUM_UP = 5

STARTS: dict[Step, Callable[[date], date]] = {
    "day": lambda day: day,
    "week": lambda day: day - timedelta(days=day.weekday()),
    "month": lambda day: day.replace(day=1),
    "quarter": lambda day: date(day.year, day.month - (day.month - 1) % 3, 1),
    "year": lambda day: date(day.year, 1, 1),
}


@dataclass(frozen=True)
class Period:
    """The quartiles of its posts' counts, with those of the nearest other posts if it has few."""

    start: date
    posts: int
    low: float
    typical: float
    high: float


def step_for(days: Sequence[date]) -> Step:
    """The shortest whose periods are few enough to draw and full enough to have a median."""
    most = min(MOST_PERIODS, max(len(days) // LEAST_POSTS_PER_PERIOD, 4))
    distinct = set(days)
    return next((step for step, start in STARTS.items() if len(set(map(start, distinct))) <= most), "year")


def periods_of(days: Sequence[date], counts: Sequence[int], step: Step) -> list[Period]:
    """A day and a count for each post, oldest first."""
    periods, first = [], 0
    for start, own in groupby(map(STARTS[step], days)):
        posts = len(list(own))
        width = max(posts, min(STEADY_POSTS, len(counts) // 4))
        left = min(max(first - (width - posts) // 2, 0), len(counts) - width)
        periods.append(Period(start, posts, *_quantiles(counts[left : left + width], [0.25, 0.5, 0.75])))
        first += posts
    return periods


def lately(counts: Sequence[int], goal: Goal) -> str | None:
    """The latest posts against those before them. It goes by posts, since the latest week may have only one."""
    if len(counts) < FEWEST_TO_SUM_UP:
        return None
    if len(counts) < 2 * STEADY_POSTS:
        return f"Your {len(counts)} posts typically got {amount(typical_of(counts), goal)}."
    latest, before = typical_of(counts[-STEADY_POSTS:]), typical_of(counts[-2 * STEADY_POSTS : -STEADY_POSTS])
    against = "the same as" if on_average(before) == on_average(latest) else f"against {on_average(before)} for"
    return (
        f"Your latest {STEADY_POSTS} posts typically got {amount(latest, goal)}, {against} the {STEADY_POSTS} before."
    )


def typical_of(counts: Sequence[int]) -> float:
    return _quantiles(counts, [0.5])[0]


def _quantiles(counts: Sequence[int], shares: list[float]) -> list[float]:
    """Tied counts are spread evenly over the unit around them, or a small median would jump from 0 to 1."""
    values, ties = np.unique(counts, return_counts=True)
    spread = np.concatenate(
        [value - 0.5 + (np.arange(tied) + 0.5) / tied for value, tied in zip(values, ties, strict=True)]
    )
    quantiles: list[float] = np.clip(np.quantile(spread, shares), values[0], values[-1]).round(2).tolist()
    return quantiles
