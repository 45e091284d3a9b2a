"""Artzi's maximum entropy classifier, which for two outcomes is logistic regression."""

import numpy as np

from draftcast.plugin import Array, Learner, Prediction, Rows, logistic
from draftcast_plugins.common.inputs import dense_inputs
from draftcast_plugins.common.options import Amount


class MaximumEntropy(Learner):
    """Logistic regression on standardised columns, with a Gaussian prior."""

    name = "maximum-entropy"
    task = "chance"

    penalty: Amount = 1.0

    weights_: Array
    intercept_: float

    def fit(self, rows: Rows, targets: Array) -> None:
        from sklearn.linear_model import LogisticRegression
        from sklearn.preprocessing import StandardScaler

        scaler = StandardScaler(copy=False)
        inputs = scaler.fit_transform(dense_inputs(rows))
        fitted = LogisticRegression(C=1 / self.penalty, max_iter=1000).fit(inputs, targets[:, 0])
        self.weights_ = fitted.coef_[0] / scaler.scale_
        self.intercept_ = float(fitted.intercept_[0] - self.weights_ @ scaler.mean_)

    def predict(self, rows: Rows) -> Prediction:
        return Prediction(logistic(dense_inputs(rows) @ self.weights_ + self.intercept_)[:, np.newaxis])
