"""Artzi's MART: gradient-boosted trees, fitted by scikit-learn and kept as arrays."""

from typing import Any

import numpy as np

from draftcast.plugin import Array, Learner, Prediction, Rows, logistic
from draftcast_plugins.common.inputs import dense_inputs
from draftcast_plugins.common.options import Fraction, NonNegative, Positive

CHUNK = 512  # drafts walked through the trees at once


class BoostedTrees(Learner):
    """Gradient-boosted trees, which stop early once a tenth of the posts, held out, no longer gains."""

    name = "boosted-trees"
    task = "chance"

    trees: Positive = 300  # at most
    depth: Positive = 6
    leaves: Positive = 24
    min_leaf_posts: Positive = 40
    learning_rate: Fraction = 0.05
    column_share: Fraction = 0.5  # of the columns, tried at each split
    penalty: NonNegative = 5.0

    # The nodes of every tree, end to end. A leaf is its own child.
    roots_: Array
    columns_: Array
    thresholds_: Array
    children_: Array
    values_: Array
    baseline_: float

    def estimator(self) -> Any:
        from sklearn.ensemble import HistGradientBoostingClassifier

        return HistGradientBoostingClassifier(
            max_iter=self.trees,
            max_depth=self.depth,
            max_leaf_nodes=self.leaves,
            min_samples_leaf=self.min_leaf_posts,
            learning_rate=self.learning_rate,
            max_features=self.column_share,
            l2_regularization=self.penalty,
            early_stopping=True,
            n_iter_no_change=20,
            random_state=0,
        )

    def fit(self, rows: Rows, targets: Array) -> None:
        fitted = self.estimator().fit(dense_inputs(rows), targets[:, 0])
        # scikit-learn has no public view of these trees; a test holds our predictions to its own.
        trees = [tree.nodes for (tree,) in fitted._predictors]
        nodes, sizes = np.concatenate(trees), [len(tree) for tree in trees]
        self.roots_ = np.cumsum([0, *sizes[:-1]])
        children = np.column_stack([nodes["left"], nodes["right"]]) + self.roots_.repeat(sizes)[:, None]
        self.children_ = np.where(nodes["is_leaf"][:, None], np.arange(len(nodes))[:, None], children)
        self.columns_, self.thresholds_, self.values_ = (
            nodes[field].copy() for field in ("feature_idx", "num_threshold", "value")
        )
        self.baseline_ = float(fitted._baseline_prediction.item())

    def predict(self, rows: Rows) -> Prediction:
        inputs = dense_inputs(rows)
        sums = [self._sum_of_leaves(inputs[start : start + CHUNK]) for start in range(0, len(inputs), CHUNK)]
        return Prediction(logistic(self.baseline_ + np.concatenate(sums))[:, None])

    def _sum_of_leaves(self, inputs: Array) -> Array:
        drafts, nodes = np.arange(len(inputs))[:, None], self.roots_
        for _ in range(self.depth):
            goes_right = inputs[drafts, self.columns_[nodes]] > self.thresholds_[nodes]
            nodes = self.children_.ravel()[2 * nodes + goes_right]
        sums: Array = self.values_[nodes].sum(axis=1)
        return sums
