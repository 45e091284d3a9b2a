"""Drafts with the blocks made from them, so that no block is made twice, and the checks on what plugins return."""

from collections.abc import Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import numpy as np

from draftcast.modelling.hosting.blame import guarding
from draftcast.modelling.hosting.outputs import checked_block
from draftcast.modelling.hosting.registry import options_of
from draftcast.plugin import Array, Block, Draft, Family


def is_stateless(family: Family) -> bool:
    """Whether the family learns nothing, so that every model sharing its options gets the same block."""
    return type(family).fit is Family.fit and type(family).fit_transform is Family.fit_transform


def block_key(family: Family) -> Hashable:
    return (family.name, repr(options_of(family))) if is_stateless(family) else family


@dataclass(frozen=True)
class Batch:
    """The drafts must already be as typed."""

    drafts: Sequence[Draft]
    blocks: dict[Hashable, Block] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.drafts)

    @property
    def times(self) -> Array:
        return np.array([draft.created_at.timestamp() for draft in self.drafts])

    def block(self, family: Family) -> Block:
        key = block_key(family)
        if key not in self.blocks:
            with guarding(family.name):
                self.blocks[key] = checked_block(family, family.transform(self.drafts), len(self))
        return self.blocks[key]

    def make_side_by_side(self, families: Sequence[Family]) -> None:
        """Those that release the GIL stay on this thread: they are the slow ones, which a signal must interrupt."""
        for draft in self.drafts:
            _ = draft.tokens  # which both threads need
        with ThreadPoolExecutor(1) as pool:
            others = pool.map(self.block, [family for family in families if not family.releases_gil])
            for family in families:
                if family.releases_gil:
                    self.block(family)
            list(others)

    def take(self, rows: slice) -> "Batch":
        return Batch(self.drafts[rows], {key: block.take(rows) for key, block in self.blocks.items()})
