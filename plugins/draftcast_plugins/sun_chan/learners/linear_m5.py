"""Sun and Chan's linear regression, with M5 elimination of columns under Akaike's criterion."""

import numpy as np

from draftcast.plugin import Array
from draftcast_plugins.sun_chan.learners.scaled import ScaledRegression

RIDGE = 1e-8  # only so that the system can be solved
COLLINEAR = 1.5  # a standardised coefficient beyond this betrays a column that others repeat


class LinearM5(ScaledRegression):
    """Least squares that drops the weakest column for as long as Akaike's criterion improves."""

    name = "linear-m5"

    weights_: Array  # a column per target
    intercepts_: Array

    def fit_scaled(self, inputs: Array, targets: Array) -> None:
        known = [(inputs[~np.isnan(target)], target[~np.isnan(target)]) for target in targets.T]
        self.weights_ = np.column_stack([_eliminate(*each) for each in known])
        self.intercepts_ = np.nanmean(targets - inputs @ self.weights_, axis=0)

    def predict_scaled(self, inputs: Array) -> Array:
        points: Array = inputs @ self.weights_ + self.intercepts_
        return points


def _eliminate(inputs: Array, target: Array) -> Array:
    """A weight for each column, 0 for those dropped."""
    weights, spreads, rows = np.zeros(inputs.shape[1]), inputs.std(axis=0), len(target)
    kept = np.flatnonzero(spreads > 1e-12)
    if target.std() < 1e-12:
        return weights
    standard = (inputs - inputs.mean(axis=0)) / np.maximum(spreads, 1e-12)
    gram, pull = standard.T @ standard / rows, standard.T @ (target - target.mean()) / target.std() / rows

    def solve(columns: Array) -> Array:
        return np.linalg.solve(gram[np.ix_(columns, columns)] + RIDGE * np.eye(len(columns)), pull[columns])

    def error(columns: Array) -> float:
        return max(float(1 - solve(columns) @ pull[columns]), 1e-12)

    while len(kept) and (sizes := np.abs(solve(kept))).max() > COLLINEAR:
        kept = np.delete(kept, sizes.argmax())
    noise = error(kept) / max(rows - len(kept) - 1, 1)
    while len(kept):
        fewer = np.delete(kept, np.abs(solve(kept)).argmin())
        if (error(fewer) - error(kept)) / noise >= 2:  # Akaike charges 2 for a column
            break
        kept = fewer
    weights[kept] = solve(kept) * target.std() / spreads[kept]
    return weights
