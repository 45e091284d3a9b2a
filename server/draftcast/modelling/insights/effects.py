"""How posts with each trait did against posts without it, and which differences are more than chance."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from draftcast.modelling.insights.traits import LEAST_POSTS, Group, Trait
from draftcast.modelling.training.selection import log_counts
from draftcast.plugin import Array
from draftcast.plugin.levels import around_level
from draftcast.posts import Goal, Post

FORMATS_WEIGHT = 5  # against 1 for any other group: formats are the likeliest to matter, and the easiest to change
LEAST_DAYS = 6  # with a trait, and without it: one day's campaign proves nothing
MOST_SPELLS = 200  # a longer history's days are joined into this many
CLIPPED_SHARE = 0.01  # of the results at each end, so that no viral post decides a finding
MOST_SHOWN = 6  # terms that help, and terms that hurt
SAME_POSTS = 0.6  # terms that share more of their posts than this are one finding
TERM_GROUPS: tuple[Group, ...] = ("words", "pairs", "hashtags")


@dataclass(frozen=True, slots=True)
class Effect:
    """Ratios of 1 + count, with the trait to without it, each post taken against the audience's level at its time."""

    name: str
    posts: int
    ratio: float
    low: float  # of a 95% interval
    high: float
    verdict: Literal["helps", "hurts", "unclear"]


@dataclass(frozen=True)
class Effects:
    """Of words, pairs and hashtags only the clearest are listed; of the other groups, all."""

    tested: int
    effects: list[Effect]


class _Test(NamedTuple):
    trait: Trait
    difference: float
    error: float
    freedom: int


class Results(NamedTuple):
    """A value for each post, oldest first."""

    lifts: Array  # log(1 + count), less the audience's level at the time
    days: NDArray[np.int_]

    @classmethod
    def of(cls, posts: Sequence[Post], goal: Goal) -> "Results":
        days = np.array([post.created_at.toordinal() for post in posts])
        return cls(around_level(log_counts(posts, [goal])[:, 0]), days)


def find_effects(traits: Sequence[Trait], results: Results, false_discovery_rate: float) -> list[tuple[Trait, Effect]]:
    """Of each trait that enough posts have, and enough lack."""
    from scipy.special import stdtr, stdtrit

    lifts = np.clip(results.lifts, *np.quantile(results.lifts, [CLIPPED_SHARE, 1 - CLIPPED_SHARE]))
    distinct, day_numbers = np.unique(results.days, return_inverse=True)
    spells = day_numbers * min(len(distinct), MOST_SPELLS) // len(distinct)
    tests = [test for trait in traits if (test := _test(trait, lifts, spells))]
    differences, errors, freedoms = np.array([test[1:] for test in tests]).reshape(-1, 3).T
    chances, margins = 2 * stdtr(freedoms, -abs(differences) / errors), stdtrit(freedoms, 0.975) * errors
    discovered = _discoveries(chances, [test.trait.group for test in tests], false_discovery_rate)
    intervals = np.exp([differences, differences - margins, differences + margins]).T.tolist()

    found = []
    for test, (ratio, low, high), clear in zip(tests, intervals, discovered, strict=True):
        verdict: Literal["helps", "hurts", "unclear"]
        verdict = "helps" if clear and low > 1 else "hurts" if clear and high < 1 else "unclear"
        found.append((test.trait, Effect(test.trait.name, int(test.trait.has.sum()), ratio, low, high, verdict)))
    return found


def listed(found: Sequence[tuple[Trait, Effect]]) -> dict[Group, Effects]:
    groups = {group: [each for each in found if each[0].group == group] for group in get_args(Group)}
    return {group: Effects(len(each), _shown(group, each)) for group, each in groups.items()}


def _test(trait: Trait, lifts: Array, spells: NDArray[np.int_]) -> _Test | None:
    """A difference of means. Posts of one spell share its news, so the error is clustered by spell."""
    has = trait.has
    if trait.known is not None:
        has, lifts, spells = has[trait.known], lifts[trait.known], spells[trait.known]
    with_it, without = int(has.sum()), int((~has).sum())
    clusters = min(int(np.count_nonzero(np.bincount(spells[side]))) for side in (has, ~has))
    if min(with_it, without) < LEAST_POSTS or clusters < LEAST_DAYS or np.ptp(lifts) < 1e-9:
        return None
    mean_with, mean_without = lifts[has].mean(), lifts[~has].mean()
    pulls = np.where(has, (lifts - mean_with) / with_it, (mean_without - lifts) / without)
    clustered = np.square(np.bincount(spells, pulls)).sum() * clusters / (clusters - 1)
    plain = lifts.var(ddof=1) * (1 / with_it + 1 / without)  # a floor, since few clusters can agree by luck
    return _Test(trait, float(mean_with - mean_without), float(np.sqrt(max(clustered, plain))), clusters - 1)


def _discoveries(chances: Array, groups: list[Group], rate: float) -> NDArray[np.bool_]:
    """Benjamini and Hochberg's rule, weighted so that a thousand words do not drown out seven weekdays."""
    sizes = Counter(groups)
    weights = {group: FORMATS_WEIGHT if group == "formats" else 1 for group in sizes}
    shares = np.array([weights[group] / sum(weights.values()) / sizes[group] for group in groups])
    weighted = chances / shares / max(len(groups), 1)
    ordered = np.sort(weighted)
    passing = ordered[ordered * len(groups) <= rate * np.arange(1, len(groups) + 1)]
    discovered: NDArray[np.bool_] = weighted <= passing.max(initial=-1)
    return discovered


def _shown(group: Group, found: list[tuple[Trait, Effect]]) -> list[Effect]:
    if group in TERM_GROUPS:
        found = _clearest(found, "helps") + _clearest(found, "hurts")
    effects = [effect for _, effect in found]
    return effects if group in ("hours", "days") else sorted(effects, key=lambda effect: -effect.ratio)


def _clearest(found: list[tuple[Trait, Effect]], verdict: str) -> list[tuple[Trait, Effect]]:
    """By the end of the interval nearer to no effect."""
    kept: list[tuple[Trait, Effect]] = []
    for trait, effect in sorted(found, key=lambda pair: -max(pair[1].low, 1 / pair[1].high)):
        if effect.verdict == verdict and len(kept) < MOST_SHOWN and not any(_same(trait, other) for other, _ in kept):
            kept.append((trait, effect))
    return kept


def _same(one: Trait, other: Trait) -> bool:
    return bool((one.has & other.has).sum() > SAME_POSTS * min(one.has.sum(), other.has.sum()))
