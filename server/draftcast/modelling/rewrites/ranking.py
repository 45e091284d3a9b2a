"""Passes each rewrite by the guard, and scores those that it keeps."""

import os
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from draftcast.modelling.rewrites.guard import Follows, Guard
from draftcast.modelling.scoring.scorer import Scorer
from draftcast.modelling.scoring.scores import Score
from draftcast.posts import Draft

MOST_SECONDS = 45  # for the guard; many proxies give up at 60
AT_ONCE = min(os.cpu_count() or 1, 4)  # rewrites checked side by side; the guard's model releases the GIL
NO_TIME = "There was no time to check it. Send fewer rewrites at once."


@dataclass(frozen=True)
class Rewrite:
    draft: Draft
    score: float
    gain: float


@dataclass(frozen=True)
class Rejection:
    text: str
    why: str


@dataclass(frozen=True, kw_only=True)
class Ranking(Score):
    """The draft's own score, with its rewrites."""

    rewrites: list[Rewrite]  # the best first
    rejected: list[Rejection]


def rank(scorer: Scorer, draft: Draft, texts: Sequence[str], follows: Follows) -> Ranking:
    guard = Guard(draft, follows)
    deadline = time.monotonic() + MOST_SECONDS
    with ThreadPoolExecutor(AT_ONCE) as pool:
        whys = pool.map(lambda text: guard.objection(text) if time.monotonic() < deadline else NO_TIME, texts)
        objections = list(zip(texts, whys, strict=True))
    kept = [replace(draft, text=text) for text, why in objections if why is None]
    own, *scores = scorer.score([draft, *kept])
    rewrites = [Rewrite(each, it.score, it.score - own.score) for each, it in zip(kept, scores, strict=True)]
    return Ranking(
        **vars(own),
        rewrites=sorted(rewrites, key=lambda rewrite: -rewrite.score),
        rejected=[Rejection(text, why) for text, why in objections if why],
    )
