"""One draft with its blocks, and ways to ask what the model would make of a change to it."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from draftcast.modelling.hosting.batches import Batch, block_key
from draftcast.modelling.scoring.scorer import Scorer
from draftcast.modelling.training.personal import merit_of
from draftcast.plugin import Array, Block, Family
from draftcast.posts import Draft, Kind

OPENING = 600  # characters; a longer draft's changes are sought in these, since each try costs a pass over the text


def families_of(scorer: Scorer, kind: Kind) -> dict[Hashable, Family]:
    """Every family that the score depends on, by the key of its block, the author's own first."""
    part = scorer.part(kind)
    pooled = scorer.prior if part else scorer.general
    families = (part.predictor.families if part else []) + (pooled.predictor.families if pooled else [])
    return {block_key(family): family for family in families}


class Trial:
    """The draft is as sent, so that offsets and edits fit what is in the editor."""

    def __init__(self, scorer: Scorer, draft: Draft) -> None:
        self.scorer, self.draft = scorer, draft
        self.families, self.scale = families_of(scorer, draft.kind), scorer.scale(draft.kind)
        self.batch = scorer.batch([draft])
        self.merit = float(scorer.merit(self.batch, draft.kind)[0])
        self.score = float(self.scale.scores(np.array([self.merit]))[0])
        self.blocks = {key: self.batch.block(family) for key, family in self.families.items()}

    @property
    def opening(self) -> "Trial":
        """The trial of this draft's first few sentences: itself, unless it is long."""
        return self if len(self.draft.text) <= OPENING else self._shortened

    @cached_property
    def _shortened(self) -> "Trial":
        start = self.draft.text[:OPENING]
        return Trial(self.scorer, replace(self.draft, text=start.rpartition(" ")[0] or start))

    @cached_property
    def embeddings(self) -> list[Hashable]:
        """The keys of the blocks that are slow to make."""
        return [key for key, block in self.blocks.items() if block.kind == "embedding"]

    def merits(self, drafts: Sequence[Draft], hold: Collection[Hashable] = ()) -> Array:
        """Of other versions of the draft. The blocks in `hold` stay as they are, which is quick but approximate."""
        if not drafts:
            return np.empty(0)
        return self.merits_of(self.scorer.batch(drafts).drafts, {key: self.copies(key, len(drafts)) for key in hold})

    def merits_of(self, typed: Sequence[Draft], blocks: dict[Hashable, Block]) -> Array:
        """Of drafts as typed, with some or all of their blocks given."""
        return self.scorer.merit(Batch(typed, blocks), self.draft.kind)

    def owed_to_others(self, drafts: Sequence[Draft]) -> list[bool]:
        """Whether each version owes most of its lead to the pooled model, found by holding that model's view still."""
        part, prior = self.scorer.part(self.draft.kind), self.scorer.prior
        if not (part and prior and drafts):
            return [part is None] * len(drafts)
        held = {key: self.copies(key, len(drafts)) for key in self.embeddings}
        batch, still = Batch(self.scorer.batch(drafts).drafts, held), prior.prior(self.batch).repeat(len(drafts))
        whole, own = (merit_of(part.predictor.predict(batch, each)) for each in (prior.prior(batch), still))
        owed: list[bool] = (whole - own > own - self.merit).tolist()
        return owed

    def copies(self, key: Hashable, rows: int) -> Block:
        return self.blocks[key].take(np.zeros(rows, int))

    def gains(self, merits: Array) -> Array:
        """In points of score, over this draft."""
        return self.scale.scores(merits) - self.score
