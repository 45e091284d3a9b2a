"""Turns a learner's raw output into a score, a range and a chance, from its held-out errors.

The constants say what to expect of an author before their own errors are known. docs/accuracy.md checks them.
"""

from dataclasses import dataclass

import numpy as np

from draftcast.plugin import Array, logistic
from draftcast.plugin.levels import around_level
from draftcast.posts import RECENT_POSTS

DAY = 86400.0
SPREAD_POSTS = 4 * RECENT_POSTS  # the latest posts, from which the spread of an author's counts is read

LOGIT_PER_SPREAD = 1.17  # lead in log-odds of a post that is one spread better than another
SOFTENING = 5.0  # log-odds beyond this grow slowly, since a large predicted lead comes true less often
HEAD_TO_HEAD = 1.15  # a lead counts for more against one known draft than against any recent post
PRIOR_TRUST, PRIOR_TRUST_SPREAD = 1.1, 0.3  # how much of a predicted lift comes true; the default learner is cautious
LEAST_TRUST = 0.05  # keeps the scores in the model's order
NO_SKILL_SHARE = 0.025  # of a lead that is shown without skill: it keeps the order, and no two drafts differ clearly

NORMAL_DECILE = 1.2816  # standard deviations from the median to either end of an 80% range
USUAL_RANGE, USUAL_RANGE_POSTS = np.array([-1.0, 1.2]), 5  # in log counts, and how many posts it counts as
PRIOR_ERRORS = 40  # held-out errors that count as much as the spread of the counts themselves
LEVEL_DOUBT, LEVEL_DRIFT = 0.007, 0.007  # the level's variance per unit of range: at once, and per root of a day
HALF_A_COUNT = float(np.log1p(0.5))


@dataclass
class ScoreScale:
    """From merit to the chance of beating one of the author's recent posts."""

    centre: float
    slope: float  # log-odds per unit of merit
    floor: float = 0.0  # even a post that gets nothing ties with the others that got nothing
    rewording_slope: float | None = None  # between two wordings of one thing, where that has been measured

    def scores(self, merit: Array) -> Array:
        centred_on_fifty = np.log(max(1 - 2 * self.floor, 1e-3))
        chances: Array = logistic(_softened(self.slope * (merit - self.centre)) + centred_on_fifty)
        return 100 * (self.floor + (1 - self.floor) * chances)

    def chance_of_beating(self, merit: float, other: float, *, rewording: bool = False) -> float:
        """Read from the two scores, so that it cannot disagree with them."""
        scores = np.clip(self.scores(np.array([merit, other])), 1e-6, 100 - 1e-6)
        own, others = np.log(scores / (100 - scores))
        weight = self.rewording_slope / self.slope if rewording and self.rewording_slope else HEAD_TO_HEAD
        return float(logistic(np.array(weight * (own - others))))


class NoSkillScale(ScoreScale):
    """For a model that did no better than chance: every score is within 1.25 points of 50."""

    def scores(self, merit: Array) -> Array:
        drawn_in: Array = 50 + NO_SKILL_SHARE * (super().scores(merit) - 50)
        return drawn_in


def _softened(log_odds: Array) -> Array:
    softened: Array = SOFTENING * np.arcsinh(log_odds / SOFTENING)
    return softened


def fit_score_scale(held_merit: Array, held_actual: Array, recent_merit: Array, actual: Array) -> ScoreScale:
    """The slope is a regression of the held-out lifts on the predicted ones, drawn toward what other authors' show."""
    predicted, lifts = around_level(held_merit), around_level(held_actual)
    spread = max(float(around_level(actual[-SPREAD_POSTS:]).std()), 0.05)
    precision = predicted @ predicted / spread**2 + PRIOR_TRUST_SPREAD**-2
    trust = (predicted @ lifts / spread**2 + PRIOR_TRUST * PRIOR_TRUST_SPREAD**-2) / precision
    floor = float(np.mean(actual[-RECENT_POSTS:] == 0)) / 2
    slope = max(float(trust), LEAST_TRUST) * LOGIT_PER_SPREAD / spread / (1 - floor)  # the floor squeezes the scale
    return ScoreScale(float(recent_merit.mean()), slope, floor)


@dataclass
class Range:
    """An 80% range around a predicted log count, which widens as the history ages."""

    below: float
    above: float

    def bounds(self, points: Array, age_days: Array, spread: Array | float = 1.0) -> tuple[Array, Array]:
        drifted = NORMAL_DECILE**2 * max(self.below + self.above, 0.5) * (LEVEL_DOUBT + LEVEL_DRIFT * np.sqrt(age_days))
        low = points - np.sqrt((self.below * spread) ** 2 + drifted)
        return np.where(low < HALF_A_COUNT, np.minimum(low, 0), low), points + np.sqrt(
            (self.above * spread) ** 2 + drifted
        )


def fit_range(errors: Array, actual: Array) -> Range:
    """Leans on the held-out errors, then on the counts' own spread, then on other authors', as each runs short."""
    recent = actual[-SPREAD_POSTS:]
    ends = _blend(0.9 * _deciles(recent), len(recent), USUAL_RANGE, USUAL_RANGE_POSTS)
    if len(errors):
        ends = _blend(_deciles(errors), len(errors), ends, PRIOR_ERRORS)
    low, high = ends * (1 + 3 / len(actual))  # few posts leave the level itself in doubt
    return Range(max(-float(low), 0.0), max(float(high), 0.0))


def _deciles(values: Array) -> Array:
    deciles: Array = np.quantile(around_level(values), [0.1, 0.9])
    return deciles


def _blend(one: Array, weight: int, other: Array, other_weight: int) -> Array:
    blend: Array = (weight * one + other_weight * other) / (weight + other_weight)
    return blend


@dataclass
class ResponseCurve:
    """From predicted log responses to the chance of at least one."""

    errors: Array

    def chances(self, points: Array) -> Array:
        chances: Array = logistic((points[:, None] + self.errors - HALF_A_COUNT) / 0.1).mean(axis=1)
        return np.clip(chances, 0.005, 0.995)


def fit_response_curve(errors: Array) -> ResponseCurve | None:
    return ResponseCurve(np.quantile(around_level(errors), np.linspace(0.01, 0.99, 50))) if len(errors) else None
