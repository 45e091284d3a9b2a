"""A linear learner."""

from functools import cached_property
from typing import Any

import numpy as np

from draftcast.plugin import Array, Learner, Prediction, Rows, neighbours


class Ridge(Learner):
    """Ridge regression on each post's lead over the posts around it."""

    name = "ridge"

    penalty: float = 5.0
    measure_weight: float = 0.1  # of a standardised measure, beside a whole block of terms or an embedding

    def fit(self, rows: Rows, targets: Array) -> None:
        from sklearn import linear_model

        self.fit_scaling(rows)
        inputs, fits, levels = self.inputs(rows), [], []
        for target in targets.T:
            known = np.flatnonzero(~np.isnan(target))
            level = neighbours(target[known]).mean(axis=1)
            fits.append(linear_model.Ridge(self.penalty).fit(inputs[known], target[known] - level))
            levels.append(level[-1])
        self.weights_ = np.column_stack([fit.coef_ for fit in fits]).astype(np.float32)
        vars(self).pop("_weights", None)
        self.intercepts_, self.levels_ = np.array([fit.intercept_ for fit in fits]), np.array(levels)

    def predict(self, rows: Rows) -> Prediction:
        merit = self.linear(rows)
        return Prediction(self.levels_ + merit, merit)

    def linear(self, rows: Rows) -> Array:
        merit, start = self.intercepts_, 0
        for values in self.scaled(rows):
            merit = merit + values @ self._weights[start : start + values.shape[1]]
            start += values.shape[1]
        return merit

    def fit_scaling(self, rows: Rows) -> None:
        measures = _measures(rows)
        self.lows_, self.highs_, spreads = measures.min(axis=0), measures.max(axis=0), measures.std(axis=0)
        self.scales_ = np.divide(self.measure_weight, spreads, out=np.zeros_like(spreads), where=spreads > 1e-9)

    def inputs(self, rows: Rows) -> Any:
        """The sparse matrix that `weights_` multiplies."""
        from scipy import sparse

        return sparse.hstack([sparse.csr_array(each, dtype=np.float32) for each in self.scaled(rows)], format="csr")

    def scaled(self, rows: Rows) -> list[Any]:
        """The same, block by block."""
        measures = np.clip(_measures(rows), self.lows_, self.highs_) * self.scales_
        return [measures, *rows.of_kind("embedding"), *rows.of_kind("terms")]

    @cached_property
    def _weights(self) -> Array:
        """They may be saved at half precision, which sparse matrices cannot multiply."""
        return np.asarray(self.weights_, np.float32)


def _measures(rows: Rows) -> Array:
    return rows.beside_offset(rows.measures())
