"""Drafts with the blocks made from them, so that no block is made twice."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from draftcast.errors import PluginError
from draftcast.modelling.registry import blaming, options_of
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
            with blaming(family.name):
                self.blocks[key] = checked_block(family, family.transform(self.drafts), len(self))
        return self.blocks[key]

    def take(self, rows: slice) -> "Batch":
        return Batch(self.drafts[rows], {key: block.take(rows) for key, block in self.blocks.items()})


def checked_block(family: Family, block: object, rows: int) -> Block:
    if not isinstance(block, Block):
        raise PluginError(family.name, f"returned a {type(block).__name__}, not a Block")
    if block.kind == "terms":
        if getattr(block.values, "format", None) != "csr":
            raise PluginError(family.name, "returned a `terms` block that is not a SciPy CSR matrix")
    elif not isinstance(block.values, np.ndarray) or block.values.dtype.kind != "f":
        block = replace(block, values=np.asarray(block.values, dtype=float))
    if block.values.shape != (rows, len(block.columns)):
        expected = f"{rows} drafts and {len(block.columns)} column names"
        raise PluginError(family.name, f"returned values of shape {block.values.shape} for {expected}")
    if not np.isfinite(block.values.data if block.kind == "terms" else block.values).all():
        raise PluginError(family.name, "returned a value that is NaN or infinite")
    return block
