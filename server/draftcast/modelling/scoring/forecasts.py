"""The counts that a draft is expected to get, each as a range."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from draftcast.modelling.hosting.batches import Batch
from draftcast.modelling.scoring.scores import Forecast
from draftcast.modelling.training.calibration import DAY, Range, fit_range
from draftcast.modelling.training.selection import log_counts
from draftcast.plugin import Array
from draftcast.posts import Goal, Post

MOST_LOG_COUNT = 25.0  # keeps a wild learner's forecast finite


@dataclass(frozen=True)
class UsualCount:
    """One count of an author who has no model, in logs."""

    level: float
    spread: float
    range: Range
    latest: float

    @classmethod
    def of(cls, posts: list[Post], target: Goal) -> "UsualCount":
        actual = log_counts(posts, [target])[:, 0]
        return cls(
            float(actual.mean()), float(actual.std()), fit_range(np.empty(0), actual), posts[-1].created_at.timestamp()
        )


def history_ages(batch: Batch, latest: float) -> Array:
    days: Array = np.maximum(batch.times - latest, 0) / DAY
    return days


def forecasts_around(points: Array, extent: Range, ages: Array, spreads: Array | float = 1.0) -> list[Forecast]:
    low, high = extent.bounds(points, ages, spreads)
    return [Forecast(*row) for row in np.expm1(np.clip([low, points, high], 0, MOST_LOG_COUNT)).T.tolist()]


def forecasts_at(forecasts: Mapping[str, list[Forecast]], place: int) -> dict[str, Forecast]:
    return {target: each[place] for target, each in forecasts.items()}
