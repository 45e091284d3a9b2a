"""When an author posts, and whether their results show that it matters."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from draftcast.modelling.training.selection import MIN_POSTS
from draftcast.plugin import Array

TRIED_SHARE, TRIED_POSTS = 0.02, 3  # for a time to count as tried; a model knows nothing of the others
CHI_SQUARED_95 = 11.07  # on five degrees of freedom


@dataclass(frozen=True)
class Habits:
    tried: frozenset[tuple[int, int]] = frozenset()  # each a weekday and an hour
    time_matters: bool = False


def habits_of(results: Sequence[tuple[datetime, float]]) -> Habits:
    """From each post's time on the author's clock, and how it did."""
    if len(results) < MIN_POSTS:
        return Habits()
    hours, weekdays = np.array([(moment.hour, moment.weekday()) for moment, _ in results]).T
    return Habits(_tried(hours, weekdays), _beats_luck(hours, weekdays, np.array([it for _, it in results])))


def _tried(hours: Array, weekdays: Array) -> frozenset[tuple[int, int]]:
    """A usual hour on a usual day is not enough: the two must have been tried together."""
    usual = (np.bincount(hours)[hours] >= TRIED_SHARE * len(hours)) & (
        np.bincount(weekdays)[weekdays] >= TRIED_SHARE * len(hours)
    )
    posts = Counter(zip(weekdays[usual].tolist(), hours[usual].tolist(), strict=True))
    return frozenset(slot for slot, count in posts.items() if count >= TRIED_POSTS)


def _beats_luck(hours: Array, weekdays: Array, results: Array) -> bool:
    """A score test of two daily waves and the weekend. It is needed because a model finds some pattern in any noise."""
    angles, leads = np.outer(hours, [np.pi / 12, np.pi / 6]), results - results.mean()
    inputs = np.column_stack([np.sin(angles), np.cos(angles), weekdays >= 5, np.ones(len(hours))])
    fitted = inputs @ np.linalg.lstsq(inputs, leads)[0]
    return bool(len(leads) * (fitted @ fitted) > CHI_SQUARED_95 * (leads @ leads))
