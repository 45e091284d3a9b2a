"""Learners: each turns blocks of numbers into predictions."""

from typing import Any, ClassVar, Literal

import numpy as np

from draftcast.plugin.blocks import Array, Prediction, Rows
from draftcast.plugin.component import Component

Task = Literal["counts", "chance"]

FEWEST_TO_FIT = 20  # a count known for fewer posts is forecast by its mean, since many estimators refuse so few


def logistic(log_odds: Array) -> Array:
    chances: Array = (1 + np.tanh(log_odds / 2)) / 2
    return chances


class Learner(Component):
    """Tells blocks apart by kind, never by name, so that it can weigh anyone's family."""

    task: ClassVar[Task] = "counts"

    def fit(self, rows: Rows, targets: Array) -> None:
        """`targets` has a column per target, the goal first: log(1 + count), or 0 and 1 for a chance.

        NaN marks an unknown count, never in the first column.
        """
        raise NotImplementedError("a Learner must define `fit`")

    def predict(self, rows: Rows) -> Prediction:
        raise NotImplementedError("a Learner must define `predict`")


class EstimatorLearner(Learner):
    """Wraps a scikit-learn regressor, or a classifier where `task` is `chance`: one per target."""

    sparse: ClassVar[bool] = False  # whether the estimator also takes the sparse `terms` blocks

    def estimator(self) -> Any:
        """A new, unfitted estimator."""
        raise NotImplementedError("an EstimatorLearner must define `estimator`")

    def fit(self, rows: Rows, targets: Array) -> None:
        from sklearn.base import clone
        from sklearn.dummy import DummyRegressor

        inputs = self._inputs(rows)
        if not inputs.shape[1] and rows.of_kind("terms"):
            raise ValueError("the recipe has only sparse `terms` blocks, which are read only with sparse = True")
        self.estimators_ = []
        for target in targets.T:
            known = ~np.isnan(target)
            scarce = known.sum() < min(FEWEST_TO_FIT, len(target))
            # A copy, in case `estimator` returns the same object every time.
            estimator = DummyRegressor() if scarce else clone(self.estimator(), safe=False)
            self.estimators_.append(estimator.fit(inputs[known], target[known]))

    def predict(self, rows: Rows) -> Prediction:
        inputs = self._inputs(rows)
        if self.task == "chance":
            return Prediction(np.column_stack([each.predict_proba(inputs)[:, -1] for each in self.estimators_]))
        return Prediction(np.column_stack([each.predict(inputs) for each in self.estimators_]))

    def _inputs(self, rows: Rows) -> Any:
        dense = rows.beside_offset(rows.dense())
        if not (self.sparse and rows.of_kind("terms")):
            return dense
        from scipy import sparse

        return sparse.hstack([dense, *rows.of_kind("terms")], format="csr")
