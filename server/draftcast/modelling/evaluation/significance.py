"""Whether a variant's lead over the baseline is more than luck."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from draftcast.plugin import Array

Verdict = Literal["better", "worse", "no clear difference"]

MIN_AUTHORS = 5  # for a test across authors
LEVEL = 0.05
NEGLIGIBLE = 1e-6  # a change this small is rounding


@dataclass(frozen=True)
class Change:
    """Variant less baseline, with a 95% interval."""

    difference: float
    low: float
    high: float
    method: str
    p_value: float | None
    verdict: Verdict | None  # None on made-up data


def paired_t_test(differences: Array) -> Change:
    """Two-tailed, with a difference for each author."""
    from scipy.stats import t

    mean, freedom = float(differences.mean()), len(differences) - 1
    error = max(float(differences.std(ddof=1) / np.sqrt(len(differences))), NEGLIGIBLE)
    reach = float(t.isf(LEVEL / 2, freedom)) * error
    return _change(mean, mean - reach, mean + reach, "paired t-test", float(2 * t.sf(abs(mean) / error, freedom)))


def bootstrap(
    difference: Callable[[list[Array]], float], strata: Sequence[Sequence[Array]], method: str, draws: int
) -> Change:
    """Each stratum is a list of groups of rows. Whole groups are redrawn, and `difference` gets each stratum's rows."""
    random = np.random.default_rng(0)

    def redrawn(groups: Sequence[Array]) -> Array:
        return np.concatenate([groups[pick] for pick in random.integers(len(groups), size=len(groups)).tolist()])

    drawn = [difference([redrawn(groups) for groups in strata]) for _ in range(draws)]
    low, high = np.nanquantile(drawn, [LEVEL / 2, 1 - LEVEL / 2]).tolist()
    return _change(difference([np.concatenate(groups) for groups in strata]), low, high, method, None)


def time_blocks(rows: int) -> list[Array]:
    """Runs of neighbouring posts, which share their luck. The cube root is the usual length for a block."""
    return np.array_split(np.arange(rows), round(rows ** (2 / 3)))


def _change(difference: float, low: float, high: float, method: str, p_value: float | None) -> Change:
    verdict: Verdict = "better" if low > NEGLIGIBLE else "worse" if high < -NEGLIGIBLE else "no clear difference"
    return Change(difference, low, high, method, p_value, verdict)
