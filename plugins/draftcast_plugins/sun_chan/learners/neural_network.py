"""Sun and Chan's network: one hidden layer of sigmoid units and a linear output."""

import warnings

import numpy as np

from draftcast.plugin import Array, logistic
from draftcast_plugins.common.options import Fraction, Positive
from draftcast_plugins.sun_chan.learners.scaled import ScaledRegression

STABLE_RATE = 6.0  # divided by the number of units; a faster descent diverges


class NeuralNetwork(ScaledRegression):
    """A network with columns / 2 + 1 sigmoid units, fitted by gradient descent with momentum."""

    name = "neural-network"

    learning_rate: Fraction = 0.1
    momentum: Fraction = 0.1
    epochs: Positive = 100
    batch: Positive = 32

    networks_: list[list[Array]]  # for each target: the hidden weights and biases, then the output's

    def fit_scaled(self, inputs: Array, targets: Array) -> None:
        self.networks_ = [self._fit(inputs[~np.isnan(target)], target[~np.isnan(target)]) for target in targets.T]

    def predict_scaled(self, inputs: Array) -> Array:
        return np.hstack([logistic(inputs @ into + bias) @ out + level for into, bias, out, level in self.networks_])

    def _fit(self, inputs: Array, target: Array) -> list[Array]:
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.neural_network import MLPRegressor

        units, centre, spread = inputs.shape[1] // 2 + 1, target.mean(), target.std()
        network = MLPRegressor(
            hidden_layer_sizes=(units,),
            activation="logistic",
            solver="sgd",
            alpha=0,
            batch_size=min(self.batch, len(target)),
            learning_rate_init=min(self.learning_rate, STABLE_RATE / units),
            momentum=self.momentum,
            nesterovs_momentum=False,
            max_iter=self.epochs,
            n_iter_no_change=self.epochs,
            random_state=0,
        )
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # it runs every epoch by design
            network.fit(inputs, (target - centre) / (spread or 1))
        (into, out), (bias, level) = network.coefs_, network.intercepts_
        return [into, bias, out * spread, level * spread + centre]
