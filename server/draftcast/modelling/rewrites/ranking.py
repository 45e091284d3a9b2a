"""Passes each rewrite by the guard, and scores those that it keeps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from draftcast.modelling.advice.trials import families_of
from draftcast.modelling.hosting.batches import Batch
from draftcast.modelling.rewrites.guard import Guard
from draftcast.modelling.rewrites.meanings import Embed
from draftcast.modelling.scoring.scorer import Score, Scorer
from draftcast.plugin import Array
from draftcast.posts import Draft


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


def rank(scorer: Scorer, draft: Draft, texts: Sequence[str]) -> Ranking:
    guard = Guard(draft, embedder(scorer, draft))
    objections = [(text, guard.objection(text)) for text in texts]
    kept = [replace(draft, text=text) for text, why in objections if why is None]
    own, *scores = scorer.score([draft, *kept])
    rewrites = [Rewrite(each, it.score, it.score - own.score) for each, it in zip(kept, scores, strict=True)]
    return Ranking(
        **vars(own),
        rewrites=sorted(rewrites, key=lambda rewrite: -rewrite.score),
        rejected=[Rejection(text, why) for text, why in objections if why],
    )


def embedder(scorer: Scorer, draft: Draft) -> Embed:
    """From the encoder that scores this author. Without one no two words are synonyms, and the guard is stricter."""
    own = scorer.batch([draft])
    encoders = (each for each in families_of(scorer, draft.kind).values() if own.block(each).kind == "embedding")
    encoder = next(encoders, None)
    known: dict[str, Array] = {}

    def embed(texts: Sequence[str]) -> Array:
        if encoder is None:
            return np.zeros((len(texts), 1))
        if new := [text for text in texts if text not in known]:
            vectors = Batch([Draft(text) for text in new]).block(encoder).values
            known.update(
                zip(new, vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9), strict=True)
            )
        return np.array([known[text] for text in texts])

    return embed
