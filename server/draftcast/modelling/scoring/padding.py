"""Padding: a word pasted over and over, a passage pasted twice, or a wall of hashtags.

Hardly any real post has it, so a model can only guess at its effect. The host never lets that guess raise a score.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby, pairwise

import numpy as np

from draftcast.modelling.hosting.batches import Batch
from draftcast.modelling.training.personal import merit_of
from draftcast.plugin import Draft, Prediction, Token

SHORTEST_RUN = 6  # tokens
FEWEST_REPEATS, LONGEST_PHRASE = 3, 12


def without_padding(draft: Draft) -> Draft | None:
    """None where there is no padding."""
    texts = [token.text.lower() for token in draft.tokens]
    padding = {place for run in (*_repeats(texts), *_copies(texts), *_walls(draft.tokens)) for place in run}
    if not padding:
        return None
    pieces, done = [], 0
    for token in (draft.tokens[place] for place in sorted(padding)):
        pieces.append(draft.text[done : token.start].rstrip())
        done = token.end
    return replace(draft, text=("".join(pieces) + draft.text[done:]).strip())


def predict_unpadded(predict: Callable[[Batch], Prediction], batch: Batch) -> Prediction:
    """Each padded draft gets the lower of two predictions: with its padding, and without."""
    prediction = predict(batch)
    plain = {at: draft for at, draft in enumerate(map(without_padding, batch.drafts)) if draft}
    if not plain:
        return prediction
    places, other = np.array(list(plain)), predict(Batch(list(plain.values())))
    lower = merit_of(other) < merit_of(prediction)[places]
    arrays = {name: np.array(values) for name, values in vars(prediction).items() if values is not None}
    for name, values in arrays.items():
        values[places[lower]] = getattr(other, name)[lower]
    return Prediction(**arrays)


def _repeats(texts: list[str]) -> Iterator[range]:
    """A word or short phrase several times in a row, its first use included."""
    if len(texts) - len(set(pairwise(texts))) < SHORTEST_RUN * (FEWEST_REPEATS - 1) // FEWEST_REPEATS:
        return
    for period in range(1, LONGEST_PHRASE + 1):
        for run in _runs([one == other for one, other in zip(texts, texts[period:], strict=False)]):
            if len(run) + period >= max(SHORTEST_RUN, FEWEST_REPEATS * period):
                yield range(run.start, run.stop + period)


def _copies(texts: list[str]) -> Iterator[range]:
    """A passage that the draft already has."""
    first: dict[tuple[str, ...], int] = {}
    for place, passage in enumerate(zip(*(texts[skip:] for skip in range(SHORTEST_RUN)), strict=False)):
        if first.setdefault(passage, place) + SHORTEST_RUN <= place:
            yield range(place, place + SHORTEST_RUN)


def _walls(tokens: tuple[Token, ...]) -> Iterator[range]:
    return (run for run in _runs([token.kind == "hashtag" for token in tokens]) if len(run) >= SHORTEST_RUN)


def _runs(flags: list[bool]) -> Iterator[range]:
    start = 0
    for flag, group in groupby(flags):
        end = start + len(list(group))
        if flag:
            yield range(start, end)
        start = end
