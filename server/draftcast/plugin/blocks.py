"""The numbers that pass from families to learners, and back to the host."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
BlockKind = Literal["measures", "terms", "embedding"]


@dataclass(frozen=True)
class Block:
    """One family's values: a row per draft and a column per name, all finite.

    `measures` and `embedding` hold a NumPy array; `terms` holds a SciPy CSR matrix.
    A row of zeros in an `embedding` means that the draft has no vector.
    """

    values: Any
    columns: Sequence[str]
    kind: BlockKind = "measures"
    weights: Array | None = None  # of `measures`: how much one unit of each tends to matter; else 1 / its spread
    often_unknown: bool = False  # of `measures`: many drafts will have a row of zeros, though few posts do

    def take(self, rows: Array | slice) -> "Block":
        return replace(self, values=self.values[rows])


@dataclass(frozen=True)
class Rows:
    """A learner's input: the blocks apart, each row's time, and what the pooled model expects of it."""

    blocks: tuple[Block, ...]
    times: Array  # seconds since 1970; ascending in training
    offset: Array | None = None  # in spreads above or below an author's usual result

    def __len__(self) -> int:
        return len(self.times)

    def take(self, rows: Array | slice) -> "Rows":
        offset = None if self.offset is None else self.offset[rows]
        return Rows(tuple(block.take(rows) for block in self.blocks), self.times[rows], offset)

    def of_kind(self, kind: BlockKind) -> list[Any]:
        """The values of each block of one kind."""
        return [block.values for block in self.blocks if block.kind == kind]

    def measures(self) -> Array:
        """Every `measures` column, side by side."""
        return np.hstack([np.empty((len(self), 0)), *self.of_kind("measures")])

    def dense(self) -> Array:
        """Every `measures` column, then every `embedding` column."""
        return np.hstack([self.measures(), *self.of_kind("embedding")])

    def beside_offset(self, values: Array) -> Array:
        """With the offset, if there is one, as a last column."""
        return values if self.offset is None else np.column_stack([values, self.offset])


@dataclass(frozen=True)
class Prediction:
    """A learner's output. Each array has a row per draft and a column per target."""

    points: Array  # log(1 + count), or a chance
    merit: Array | None = None  # what the draft itself earns, whatever the audience's level; else `points` serves
    spread: Array | None = None  # how unsure each point is; only its relative size matters
