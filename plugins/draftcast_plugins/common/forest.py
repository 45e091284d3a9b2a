"""scikit-learn's boosted trees as plain arrays, which load and predict in a fraction of its time."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from draftcast.plugin import Array


class Forest:
    """A learner's trees: the nodes of them all, end to end. A leaf is its own child."""

    roots_: Array
    columns_: Array
    thresholds_: Array
    children_: Array
    values_: Array

    def _keep_trees(self, estimators: Sequence[Any]) -> None:
        # scikit-learn has no public view of these trees; a test holds our predictions to its own.
        trees = [tree.nodes for fitted in estimators for (tree,) in fitted._predictors]
        nodes, sizes = np.concatenate(trees), [len(tree) for tree in trees]
        self.roots_ = np.cumsum([0, *sizes[:-1]])
        children = np.column_stack([nodes["left"], nodes["right"]]) + self.roots_.repeat(sizes)[:, None]
        self.children_ = np.where(nodes["is_leaf"][:, None], np.arange(len(nodes))[:, None], children)
        self.columns_, self.thresholds_, self.values_ = (
            nodes[field].copy() for field in ("feature_idx", "num_threshold", "value")
        )

    def _leaves(self, inputs: Array, depth: int) -> Array:
        """The value that each tree gives each row."""
        rows, nodes = np.arange(len(inputs))[:, None], self.roots_
        for _ in range(depth):
            goes_right = inputs[rows, self.columns_[nodes]] > self.thresholds_[nodes]
            nodes = self.children_.ravel()[2 * nodes + goes_right]
        leaves: Array = self.values_[nodes]
        return leaves


def in_chunks(inputs: Array, rows: int = 512) -> list[Array]:
    """So that few rows are walked through the trees at once."""
    return [inputs[start : start + rows] for start in range(0, len(inputs), rows)]
