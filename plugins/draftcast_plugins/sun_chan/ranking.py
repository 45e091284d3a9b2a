"""Sun and Chan's scores for choosing entities and pairs: their equations 1 to 5."""

from typing import Literal

import numpy as np

from draftcast.plugin import Array

Frequency = Literal["df", "sum", "sumidf"]


def by_frequency(method: Frequency, frequency: Array, reposts: Array, posts: int) -> Array:
    """`frequency` counts the posts that have each item, and `reposts` sums those posts' reposts."""
    scores: dict[str, Array] = {"df": frequency, "sum": reposts, "sumidf": reposts * np.log(posts / frequency)}
    return scores[method]


def aemi(both: Array, first: Array, second: Array, total: float, m: float) -> Array:
    """Augmented expected mutual information, from counts.

    The m-estimate spreads `m` imagined documents evenly over the four ways to have or lack the two entities.
    """
    whole = (total + m) or 1.0
    together, a, b = (both + m / 4) / whole, (first + m / 2) / whole, (second + m / 2) / whole
    scores: Array = (
        _evidence(together, a * b) - _evidence(a - together, a * (1 - b)) - _evidence(b - together, (1 - a) * b)
    )
    return scores


def jaccard(both: Array, first: Array, second: Array) -> Array:
    scores: Array = both / np.maximum(first + second - both, 1)
    return scores


def best(scores: Array, frequency: Array, count: int) -> Array:
    """The places of the highest scores. A tie goes to the more frequent item, then to the earlier."""
    return np.lexsort((-frequency, -scores))[:count]


def _evidence(joint: Array, if_independent: Array) -> Array:
    evidence: Array = joint * np.log(np.divide(joint, if_independent, out=np.ones_like(joint), where=joint > 0))
    return evidence
