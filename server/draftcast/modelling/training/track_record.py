"""How a model did on the author's latest posts before it saw them."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from draftcast.plugin import Array
from draftcast.plugin.levels import around_level
from draftcast.posts import RECENT_POSTS

Verdict = Literal["skill", "no_skill", "too_few_posts"]

ENOUGH_TO_JUDGE = 40
FEWEST_TELLING = 10  # posts that did not get the commonest count: where nearly all get nothing, luck decides
ONE_SIDED_95 = 1.645
MODEST_SKILL = 0.25  # a correlation; most authors' models reach more


@dataclass
class TrackRecord:
    """Counts are log(1 + goal), a value per held-out post."""

    times: Array
    actual: Array
    predicted: Array
    merit: Array
    baseline: Array  # the mean of the posts before each

    @cached_property
    def verdict(self) -> Verdict:
        return verdict_of(self.merit, self.actual)

    def summary(self) -> dict[str, Any]:
        return {
            "posts": len(self.times),
            "verdict": self.verdict,
            "pearson": correlation(self.predicted, self.actual),
            "pairs": ranked_right(self.merit, self.actual),
            "error": _miss(self.predicted, self.actual),
            "baseline_pearson": correlation(self.baseline, self.actual),
            "baseline_pairs": ranked_right(self.baseline, self.actual),
            "baseline_error": _miss(self.baseline, self.actual),
        }


def verdict_of(predicted: Array, actual: Array) -> Verdict:
    """It says no skill only where the posts rule out a modest one, which a short record often fails to show."""
    if len(actual) - np.unique(actual, return_counts=True)[1].max() < FEWEST_TELLING:
        return "too_few_posts"
    shown, doubt = correlation(around_level(predicted), around_level(actual)), ONE_SIDED_95 / np.sqrt(len(actual))
    if shown > doubt:
        return "skill"
    return "no_skill" if len(actual) >= ENOUGH_TO_JUDGE and shown + doubt < MODEST_SKILL else "too_few_posts"


def _miss(predicted: Array, actual: Array) -> float:
    """The root of the mean square, which is least for a true mean, as a model predicts.

    The absolute error is least for a median. Where most posts get nothing, "always 0" would beat a perfect mean on it.
    """
    return float(np.sqrt(np.mean(np.square(np.maximum(predicted, 0) - actual))))


def rolling_mean(actual: Array, first: int) -> Array:
    """For each post from `first` on, the mean of those just before it."""
    return np.array([np.mean(actual[max(at - RECENT_POSTS, 0) : at]) for at in range(first, len(actual))])


def correlation(one: Array, other: Array) -> float:
    """Pearson's, or 0 where either side is constant. A bootstrap asks thousands of times, too often for `corrcoef`."""
    one, other = (side - side.sum(dtype=float) / len(side) for side in (one, other))
    lengths = math.sqrt(one @ one), math.sqrt(other @ other)
    varies = all(length > 1e-10 for length in lengths)
    return max(-1.0, min(1.0, float(one @ other) / math.prod(lengths))) if varies else 0.0


def ranked_right(predicted: Array, actual: Array) -> float | None:
    """Among nearby posts of which one did twice as well as the other, the share put in the right order."""
    order = np.arange(len(actual))
    clear = (np.abs(order[:, None] - order) <= RECENT_POSTS // 2) & (actual[:, None] - actual >= np.log(2))
    lead = np.sign(predicted[:, None] - predicted)[clear]
    return float((1 + lead.mean()) / 2) if lead.size else None
