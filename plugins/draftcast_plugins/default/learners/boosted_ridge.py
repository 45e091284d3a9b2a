"""The pooled model's learner."""

from collections.abc import Mapping

import numpy as np

from draftcast.plugin import Array, Prediction, Rows, neighbours
from draftcast_plugins.common.forest import Forest, in_chunks
from draftcast_plugins.default.learners.ridge import Ridge

TREES, DEPTH, LEAF_POSTS = 120, 4, 200


class BoostedRidge(Ridge, Forest):
    """Ridge regression, corrected by trees that see its predictions beside the measures."""

    name = "boosted-ridge"

    outputs_: Array  # a row for each tree, with 1 for the output that it corrects

    def fit(self, rows: Rows, targets: Array) -> None:
        super().fit(rows, targets)
        linear, misses = self.linear(rows), {}
        for output, target in enumerate(targets.T):
            known = ~np.isnan(target)
            misses[output] = target - linear[:, output]
            misses[output][known] -= neighbours(target[known]).mean(axis=1)
        self.fit_trees(rows, linear, misses, np.ones(len(rows)))

    def fit_trees(self, rows: Rows, linear: Array, misses: Mapping[int, Array], weights: Array) -> None:
        """`misses` has, for each output to correct, what `linear` missed by: NaN where that is unknown."""
        from sklearn.ensemble import HistGradientBoostingRegressor

        inputs, estimators = np.column_stack([rows.measures(), linear]), []
        for missed in misses.values():
            known = ~np.isnan(missed)
            estimator = HistGradientBoostingRegressor(
                max_iter=TREES,
                max_depth=DEPTH,
                min_samples_leaf=LEAF_POSTS,
                learning_rate=0.08,
                max_features=0.4,
                early_stopping=False,
                random_state=0,
            )
            estimators.append(estimator.fit(inputs[known], missed[known], sample_weight=weights[known]))
        self._keep_trees(estimators)
        self.outputs_ = np.eye(linear.shape[1])[list(misses)].repeat(TREES, axis=0)

    def predict(self, rows: Rows) -> Prediction:
        merit = self.corrected(rows, self.linear(rows))
        return Prediction(self.levels_ + merit, merit)

    def corrected(self, rows: Rows, linear: Array) -> Array:
        chunks = in_chunks(np.column_stack([rows.measures(), linear]))
        merit: Array = linear + np.vstack([self._leaves(chunk, DEPTH) @ self.outputs_ for chunk in chunks])
        return merit
