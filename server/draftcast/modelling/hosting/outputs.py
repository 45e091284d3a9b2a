"""The checks on what families and learners return."""

from dataclasses import replace
from typing import get_args

import numpy as np

from draftcast.errors import PluginError
from draftcast.modelling.hosting.blame import guarding
from draftcast.plugin import Block, BlockKind, Family, Learner, Prediction, Rows

BLOCK_KINDS = get_args(BlockKind)


def checked_block(family: Family, block: object, rows: int) -> Block:
    if not isinstance(block, Block):
        raise PluginError(family.name, f"returned a {type(block).__name__}, not a Block")
    if block.kind not in BLOCK_KINDS:
        raise PluginError(family.name, f"returned a block whose kind is none of {', '.join(BLOCK_KINDS)}")
    if block.kind == "terms":
        if getattr(block.values, "format", None) != "csr":
            raise PluginError(family.name, "returned a `terms` block that is not a SciPy CSR matrix")
    elif hasattr(block.values, "tocsr"):
        raise PluginError(family.name, 'returned a sparse matrix in a block without kind="terms"')
    elif not isinstance(block.values, np.ndarray) or block.values.dtype.kind != "f":
        block = replace(block, values=np.asarray(block.values, dtype=float))
    if block.values.shape != (rows, len(block.columns)):
        expected = f"{rows} drafts and {len(block.columns)} column names"
        raise PluginError(family.name, f"returned values of shape {block.values.shape} for {expected}")
    if not np.isfinite(block.values.data if block.kind == "terms" else block.values).all():
        error = PluginError(family.name, "returned a value that is NaN, None or infinite")
        if block.kind == "measures":  # as a note, which only the checks show: a name might quote the draft
            error.add_note(f" in the column '{block.columns[int(np.isfinite(block.values).all(axis=0).argmin())]}'")
        raise error
    weights = block.weights
    if weights is not None and not (np.shape(weights) == (len(block.columns),) and np.isfinite(weights).all()):
        raise PluginError(family.name, "returned weights that are not one finite number for each column")
    return block


def checked_prediction(learner: Learner, rows: Rows, outputs: int) -> Prediction:
    with guarding(learner.name):
        prediction: object = learner.predict(rows)
        if not isinstance(prediction, Prediction):
            raise PluginError(learner.name, f"returned a {type(prediction).__name__}, not a Prediction")
        optional = [values for values in (prediction.merit, prediction.spread) if values is not None]
        for values in (prediction.points, *optional):
            if not isinstance(values, np.ndarray):
                raise PluginError(learner.name, f"predicted a {type(values).__name__}, not a NumPy array")
            if values.shape != (len(rows), outputs):
                expected = f"{len(rows)} drafts and {outputs} targets"
                raise PluginError(learner.name, f"predicted the shape {values.shape} for {expected}")
            if not np.isfinite(values).all():
                raise PluginError(learner.name, "predicted a value that is NaN or infinite")
        if prediction.spread is not None and (prediction.spread <= 0).any():
            raise PluginError(learner.name, "predicted a spread that is not above 0")
    return prediction
