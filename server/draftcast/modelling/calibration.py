"""Turns a learner's raw output into a score, a range and a chance, from its held-out errors."""

from dataclasses import dataclass

import numpy as np

from draftcast.plugin import Array, logistic
from draftcast.plugin.levels import around_level, neighbours
from draftcast.posts import RECENT_POSTS

DAY = 86400.0
NORMAL_DECILE = 1.2816  # standard deviations from the median to either end of an 80% range
LOGIT_PER_SPREAD = 1.35  # lead in log-odds of a post that is one spread better than another
PRIOR_TRUST, PRIOR_TRUST_SPREAD = 0.8, 0.3  # how much of a predicted lift comes true, before any evidence
PRIOR_ERRORS = 20  # held-out errors that count as much as the spread of the counts themselves


@dataclass
class ScoreScale:
    """From merit to the chance of beating one of the author's recent posts."""

    centre: float
    slope: float  # log-odds per unit of merit
    floor: float = 0.0  # even a post that gets nothing ties with the others that got nothing

    def scores(self, merit: Array) -> Array:
        return 100 * (self.floor + (1 - self.floor) * logistic(self.slope * (merit - self.centre) + self._shift))

    def chance_of_beating(self, merit: float, other: float) -> float:
        return float(logistic(np.array(self.slope * (1 - self.floor) * (merit - other))))

    @property
    def _shift(self) -> float:
        return float(np.log(max(1 - 2 * self.floor, 1e-9)))


def fit_score_scale(held_merit: Array, held_actual: Array, recent_merit: Array, actual: Array) -> ScoreScale:
    predicted, lifts = around_level(held_merit), around_level(held_actual)
    spread = max(float(around_level(actual[-4 * RECENT_POSTS :]).std()), 1e-3)
    precision = predicted @ predicted / spread**2 + PRIOR_TRUST_SPREAD**-2
    trust = (predicted @ lifts / spread**2 + PRIOR_TRUST * PRIOR_TRUST_SPREAD**-2) / precision
    floor = float(np.mean(actual[-RECENT_POSTS:] == 0)) / 2
    return ScoreScale(float(recent_merit.mean()), max(float(trust), 0.05) * LOGIT_PER_SPREAD / spread, floor)


@dataclass
class Range:
    """An 80% range around a predicted log count, which widens as the history ages."""

    below: float
    above: float
    drift: float  # variance that the audience's level gains in a day

    def bounds(self, points: Array, age_days: Array, spread: Array | float = 1.0) -> tuple[Array, Array]:
        drifted = NORMAL_DECILE**2 * 4 * np.tanh(self.drift * age_days / 4)
        low = points - np.sqrt((self.below * spread) ** 2 + drifted)
        return low, points + np.sqrt((self.above * spread) ** 2 + drifted)


def fit_range(errors: Array, actual: Array, times: Array) -> Range:
    own = np.quantile(around_level(actual[-4 * RECENT_POSTS :]), [0.1, 0.9])
    weight = len(errors) / (len(errors) + PRIOR_ERRORS)
    low, high = weight * np.quantile(around_level(errors), [0.1, 0.9]) + (1 - weight) * own if len(errors) else own
    level = neighbours(actual).mean(axis=1)
    step = max(len(level) // 4, 1)
    days = max(float(np.mean(times[step:] - times[:-step])) / DAY, 1.0) if len(level) > 1 else 1.0
    moved = float(np.mean((level[step:] - level[:-step]) ** 2)) if len(level) > 1 else 0.0
    return Range(max(-float(low), 0.05), max(float(high), 0.05), max(moved / days, 1e-4))


@dataclass
class ResponseCurve:
    """From predicted log responses to the chance of at least one."""

    errors: Array

    def chances(self, points: Array) -> Array:
        threshold = np.log1p(0.5)
        chances: Array = logistic((points[:, None] + self.errors - threshold) / 0.1).mean(axis=1)
        return np.clip(chances, 0.005, 0.995)
