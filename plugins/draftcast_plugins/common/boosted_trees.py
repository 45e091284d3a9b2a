"""Artzi's MART: gradient-boosted trees, fitted by scikit-learn and kept as arrays."""

from typing import Any

import numpy as np

from draftcast.plugin import Array, Learner, Prediction, Rows, logistic
from draftcast_plugins.common.forest import Forest, in_chunks
from draftcast_plugins.common.inputs import dense_inputs
from draftcast_plugins.common.options import Fraction, NonNegative, Positive


class BoostedTrees(Learner, Forest):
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
        self._keep_trees([fitted])
        self.baseline_ = float(fitted._baseline_prediction.item())

    def predict(self, rows: Rows) -> Prediction:
        sums = [self._leaves(chunk, self.depth).sum(axis=1) for chunk in in_chunks(dense_inputs(rows))]
        return Prediction(logistic(self.baseline_ + np.concatenate(sums))[:, None])
