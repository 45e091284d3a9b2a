"""Finds the post of which one without an id must be a copy."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from draftcast.store.merging import wording

_MINUTE = 60_000_000
DAY = 1440 * _MINUTE
_ZONE_STEP = 15 * _MINUTE
_FARTHEST_STEPS = 15 * 4
_SUMMER_STEPS = 4
_FEWEST_SHIFTED = 3


class Copy(NamedTuple):
    key: str
    id: str | None
    created_at: int
    text: str


def twins(copies: Collection[Copy]) -> dict[str, Copy]:
    """The keys of one author's posts that have no id, each with the one post with an id that it must be a copy of.

    Twins start with the same words, within a minute of each other, or on the day of one that has only a date.
    Failing that, they may be `shifted_twins`.
    """
    named = {copy.key: copy for copy in copies if copy.id is not None}
    nameless = {copy.key: copy for copy in copies if copy.id is None}
    if not (named and nameless):
        return {}
    index = _by_opening_and_day(named.values())
    found = {}
    for key, copy in nameless.items():
        reach = DAY if copy.created_at % DAY == 0 else _MINUTE
        that_day = index.get((_opening(copy), copy.created_at // DAY), ())
        found[key] = [other for other in that_day if abs(other.created_at - copy.created_at) < reach]
    pairs = _unambiguous(found)
    taken = {other.key for other in pairs.values()}
    alone = [copy for key, copy in nameless.items() if not found[key]]
    return pairs | shifted_twins(alone, [copy for key, copy in named.items() if key not in taken])


def shifted_twins(copies: Collection[Copy], others: Collection[Copy]) -> dict[str, Copy]:
    """The same posts with their times read in another zone: most start with the same words, the same hours apart."""
    if min(len(copies), len(others)) < _FEWEST_SHIFTED:
        return {}
    index, found = _by_opening_and_day(others), {}
    for copy in copies:
        opening, day = _opening(copy), copy.created_at // DAY
        near = (other for each in (day - 1, day, day + 1) for other in index.get((opening, each), ()))
        found[copy] = [(steps, other) for other in near if (steps := _steps_apart(copy, other))] if opening else []
    shifts = Counter(steps for matches in found.values() for steps, _ in matches)
    usual = max(shifts, key=shifts.__getitem__, default=0)
    pairs = _unambiguous(
        {
            copy.key: [other for steps, other in matches if abs(steps - usual) in (0, _SUMMER_STEPS)]
            for copy, matches in found.items()
        }
    )
    could_pair = min(_count_during(copies, others), _count_during(others, copies))
    return pairs if len(pairs) >= _FEWEST_SHIFTED and 2 * len(pairs) > could_pair else {}


def _opening(copy: Copy) -> str:
    return wording(copy.text)[:80]


def _by_opening_and_day(copies: Iterable[Copy]) -> dict[tuple[str, int], list[Copy]]:
    index = defaultdict(list)
    for copy in copies:
        index[_opening(copy), copy.created_at // DAY].append(copy)
    return index


def _unambiguous(found: dict[str, list[Copy]]) -> dict[str, Copy]:
    pairs = {key: others[0] for key, others in found.items() if len(others) == 1}
    claims = Counter(other.key for other in pairs.values())
    return {key: other for key, other in pairs.items() if claims[other.key] == 1}


def _steps_apart(copy: Copy, other: Copy) -> int:
    """In quarters of an hour, or 0 where no difference of zones could be the gap."""
    gap = other.created_at - copy.created_at
    steps = round(gap / _ZONE_STEP)
    return steps if abs(steps) <= _FARTHEST_STEPS and abs(gap - steps * _ZONE_STEP) < _MINUTE else 0


def _count_during(copies: Collection[Copy], others: Collection[Copy]) -> int:
    first, last = min(other.created_at for other in others), max(other.created_at for other in others)
    return sum(first - DAY < copy.created_at < last + DAY for copy in copies)
