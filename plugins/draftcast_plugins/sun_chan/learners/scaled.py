"""What Sun and Chan's learners share: inputs scaled to 0-1."""

import numpy as np

from draftcast.plugin import Array, Learner, Prediction, Rows
from draftcast_plugins.common.inputs import dense_inputs


class ScaledRegression(Learner):
    """A learner of counts whose inputs are scaled to 0-1 by their range in training."""

    lowest_: Array
    scale_: Array

    def fit(self, rows: Rows, targets: Array) -> None:
        inputs = dense_inputs(rows)
        self.lowest_, span = inputs.min(axis=0), np.ptp(inputs, axis=0)
        self.scale_ = np.divide(1, span, out=np.zeros_like(span), where=span > 1e-9)
        self.fit_scaled((inputs - self.lowest_) * self.scale_, targets)

    def predict(self, rows: Rows) -> Prediction:
        return Prediction(self.predict_scaled((dense_inputs(rows) - self.lowest_) * self.scale_))

    def fit_scaled(self, inputs: Array, targets: Array) -> None:
        raise NotImplementedError

    def predict_scaled(self, inputs: Array) -> Array:
        raise NotImplementedError
