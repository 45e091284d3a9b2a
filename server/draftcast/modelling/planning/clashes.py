"""Where one account's planned posts repeat or crowd each other."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from itertools import pairwise

import numpy as np
from scipy import sparse

from draftcast.modelling.advice.past import vocabulary
from draftcast.modelling.advice.similar import REPEAT_OVERLAP, REPEAT_WORDS
from draftcast.modelling.checks.checking import Check
from draftcast.modelling.planning.spreading import CROWDED
from draftcast.posts import Draft

MOST_NAMED = 3


def crowding(times: Mapping[int, datetime]) -> Iterator[tuple[int, Check]]:
    """By row. Each is told of its nearest neighbour."""
    ordered = sorted(times, key=lambda row: times[row])
    nearest: dict[int, tuple[int, int]] = {}
    for earlier, later in pairwise(ordered):
        if (minutes := round((times[later] - times[earlier]).total_seconds() / 60)) < CROWDED:
            nearest[earlier] = min(nearest.get(earlier, (CROWDED, 0)), (minutes, later))
            nearest[later] = (minutes, earlier)
    for row, (minutes, other) in nearest.items():
        apart = f"only {minutes} minute{'s' * (minutes > 1)} from" if minutes else "at the same time as"
        yield row, Check("crowded", f"This goes out {apart} row {other}.")


def repeats(drafts: Mapping[int, Draft]) -> Iterator[tuple[int, Check]]:
    """By row: the same text, or most of the same words."""
    rows, sets = list(drafts), [_terms(draft) for draft in drafts.values()]
    places: dict[str, int] = {}
    pairs = [(at, places.setdefault(term, len(places))) for at, terms in enumerate(sets) for term in terms]
    if not pairs:
        return
    uses = sparse.csr_array((np.ones(len(pairs), np.float32), tuple(np.array(pairs).T)), (len(rows), len(places)))
    shared, sizes = (uses @ uses.T).toarray(), uses.sum(axis=1)
    overlap = shared / np.maximum(sizes[:, None] + sizes - shared, 1)
    np.fill_diagonal(overlap, 0)
    for at, row in enumerate(rows):
        if others := [rows[place] for place in np.flatnonzero(overlap[at] >= REPEAT_OVERLAP).tolist()]:
            same = all(drafts[other].text == drafts[row].text for other in others[:MOST_NAMED])
            yield row, Check("repeat", f"This {'repeats' if same else 'nearly repeats'} {_listed(others)}.")


def _terms(draft: Draft) -> set[str]:
    """A draft of few words repeats only its exact twin."""
    words = vocabulary(draft)
    return words if len(words) >= REPEAT_WORDS else {f" {draft.text.casefold().strip()}"} - {" "}


def _listed(rows: Sequence[int]) -> str:
    *some, last = [*map(str, rows[:MOST_NAMED]), *([f"{len(rows) - MOST_NAMED} more"] if rows[MOST_NAMED:] else [])]
    return f"rows {', '.join(some)} and {last}" if some else f"row {last}"
