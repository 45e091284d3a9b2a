"""Sun and Chan's two support vector regressions, with an RBF kernel and LIBSVM's defaults."""

from typing import Any

import numpy as np

from draftcast.plugin import Array
from draftcast_plugins.common.options import Amount, Fraction, NonNegative, Positive
from draftcast_plugins.sun_chan.learners.scaled import ScaledRegression


class SupportVectors(ScaledRegression):
    """One kernel serves every target, and the fitted model is kept as arrays."""

    cost: Amount = 1.0
    gamma: Amount | None = None  # 1 / the number of columns
    most_posts: Positive = 4000  # the latest; time and memory grow as the square of this

    vectors_: Array
    weights_: Array  # a row per vector and a column per target
    intercepts_: Array

    def estimator(self) -> Any:
        raise NotImplementedError

    def fit_scaled(self, inputs: Array, targets: Array) -> None:
        inputs, latest = inputs[-self.most_posts :], targets[-self.most_posts :]
        kernel = self._kernel(inputs, inputs)
        weights, self.intercepts_ = np.zeros_like(latest), np.nanmean(targets, axis=0)
        for column, target in enumerate(latest.T):
            known = np.flatnonzero(~np.isnan(target))
            if len(known):
                own = kernel if len(known) == len(target) else kernel[np.ix_(known, known)]
                fitted = self.estimator().fit(own, target[known])
                weights[known[fitted.support_], column] = fitted.dual_coef_[0]
                self.intercepts_[column] = fitted.intercept_[0]
        used = weights.any(axis=1)
        self.vectors_, self.weights_ = inputs[used], weights[used]

    def predict_scaled(self, inputs: Array) -> Array:
        parts = np.array_split(inputs, len(inputs) // 1000 + 1)
        return np.vstack([self._kernel(part, self.vectors_) @ self.weights_ + self.intercepts_ for part in parts])

    def _kernel(self, left: Array, right: Array) -> Array:
        gamma = self.gamma or 1 / max(left.shape[1], 1)
        kernel: Array = (2 * gamma * left) @ right.T
        kernel -= gamma * np.einsum("ij,ij->i", left, left)[:, None]
        kernel -= gamma * np.einsum("ij,ij->i", right, right)
        return np.exp(kernel, out=kernel)


class EpsilonSvr(SupportVectors):
    """Support vector regression that ignores errors under epsilon."""

    name = "epsilon-svr"

    epsilon: NonNegative = 0.1

    def estimator(self) -> Any:
        from sklearn.svm import SVR

        return SVR(kernel="precomputed", C=self.cost, epsilon=self.epsilon)


class NuSvr(SupportVectors):
    """Support vector regression in which at least the share nu of the posts are support vectors."""

    name = "nu-svr"

    nu: Fraction = 0.5

    def estimator(self) -> Any:
        from sklearn.svm import NuSVR

        return NuSVR(kernel="precomputed", C=self.cost, nu=self.nu)
