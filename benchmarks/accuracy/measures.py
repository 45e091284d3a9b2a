"""The sums that judge answers. They share no code with the product's own track record."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from benchmarks.support.running import BenchmarkError
from benchmarks.support.timelines import Timeline
from draftcast.plugin import Array
from draftcast.posts import RECENT_POSTS, Goal, Post

Answers = Sequence[dict[str, Any]]
Figures = dict[str, float]

TWICE_AS_WELL = np.log(2)
FEWEST_PAIRS = 20
MOST_UNSCORED = 0.02
RANGE = {"low": 10, "typical": 50, "high": 90}  # percentiles


def counts_of(posts: Sequence[Post], goal: Goal) -> Array:
    return np.array([getattr(post, goal) for post in posts], float)


def scores_of(answers: Answers) -> Array:
    return np.array([answer["score"] for answer in answers])


def pearson(one: Array, other: Array) -> float:
    return np.corrcoef(one, other)[0, 1] if np.ptp(one) and np.ptp(other) else 0.0


def share_ahead(leads: Array) -> float:
    """A tie counts half."""
    return np.mean((leads > 0) + 0.5 * (leads == 0))


def ranked_right(predicted: Array, actual: Array, near: Array) -> float:
    """Among pairs of posts that are `near` each other, and where one did twice as well."""
    leads = (predicted[:, None] - predicted)[near & (actual[:, None] - actual >= TWICE_AS_WELL)]
    return share_ahead(leads) if len(leads) >= FEWEST_PAIRS else np.nan


def log_forecasts(answers: Answers, history: Sequence[Post], goal: Goal) -> Array:
    """Rows of low, typical and high. A draft that was not scored is given the usual counts."""
    if any(answer["basis"] != "personal" for answer in answers):
        raise BenchmarkError(f"{history[0].author} was trained, but not scored personally.")
    usual = dict(zip(RANGE, np.percentile(counts_of(history[-RECENT_POSTS:], goal), list(RANGE.values())), strict=True))
    ranges = [answer["forecast"][goal] if answer["scorable"] else usual for answer in answers]
    forecasts = np.array([[each[name] for name in RANGE] for each in ranges], float)
    if not np.isfinite(forecasts).all() or (np.diff(forecasts, prepend=0) < 0).any():
        raise BenchmarkError(f"A forecast for {history[0].author} is not 0 <= low <= typical <= high.")
    if (unscored := sum(not answer["scorable"] for answer in answers)) > max(MOST_UNSCORED * len(answers), 1):
        raise BenchmarkError(f"{unscored} of {history[0].author}'s {len(answers)} later posts were not scored.")
    return np.log1p(forecasts).T


def share_covered(low: Array, high: Array, actual: Array) -> float:
    return np.mean((low <= actual) & (actual <= high))


def range_loss(low: Array, high: Array, actual: Array) -> float:
    """The interval score of an 80% range: its width, plus ten times any miss."""
    return np.mean(high - low + 10 * ((low - actual).clip(0) + (actual - high).clip(0)))


def pearson_by_group(timelines: Sequence[Timeline], rows: Sequence[Figures]) -> Figures:
    """The mean for each network, and for those who mainly write in another language than English."""
    groups = defaultdict(list)
    for timeline, row in zip(timelines, rows, strict=True):
        for group in timeline.posts[0].author.network, *([] if timeline.in_english else ["not_english"]):
            groups[group].append(row["pearson"])
    means = {f"pearson_{group}": np.mean(own) for group, own in groups.items()}
    return means | {f"authors_{group}": len(own) for group, own in groups.items()}
