"""Learners: each turns blocks of numbers into predictions."""

from typing import Any, ClassVar, Literal

import numpy as np

from draftcast.plugin.blocks import Array, Prediction, Rows
from draftcast.plugin.component import Component

Task = Literal["counts", "chance"]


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
        raise NotImplementedError

    def predict(self, rows: Rows) -> Prediction:
        raise NotImplementedError


class EstimatorLearner(Learner):
    """Wraps a scikit-learn regressor, or a classifier where `task` is `chance`: one per target."""

    sparse: ClassVar[bool] = False  # whether the estimator also takes the sparse `terms` blocks

    def estimator(self) -> Any:
        """A new, unfitted estimator."""
        raise NotImplementedError

    def fit(self, rows: Rows, targets: Array) -> None:
        inputs = self._inputs(rows)
        known = ~np.isnan(targets)
        self.estimators_ = [
            self.estimator().fit(inputs[usable], target[usable])
            for target, usable in zip(targets.T, known.T, strict=True)
        ]

    def predict(self, rows: Rows) -> Prediction:
        inputs = self._inputs(rows)
        if self.task == "chance":
            return Prediction(np.column_stack([each.predict_proba(inputs)[:, -1] for each in self.estimators_]))
        return Prediction(np.column_stack([each.predict(inputs) for each in self.estimators_]))

    def _inputs(self, rows: Rows) -> Any:
        dense = rows.dense() if rows.offset is None else np.column_stack([rows.dense(), rows.offset])
        if not (self.sparse and rows.of_kind("terms")):
            return dense
        from scipy import sparse

        return sparse.hstack([dense, *rows.of_kind("terms")], format="csr")
