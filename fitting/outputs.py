"""Fits one output of the pooled model: linear weights that explain both timelines and pairs of wordings."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import optimize, sparse

from draftcast.plugin import Array, logistic
from draftcast.plugin.levels import around_level

STRETCH = 150  # posts are compared within stretches of one timeline, so that no author's habits pass for merit
TYPICAL_POSTS = 1800  # a shorter timeline's posts count for more
PARTS = 3  # beside the fit on everything, one goes without each third of the authors and pairs
STEPS = 16
TERM_CURVATURE = 0.6  # as a share of what it would be if the posts that use a term were unrelated


@dataclass(frozen=True)
class Balance:
    """What one output minimises."""

    timelines: float  # the weight of the squared error on the timelines
    pairs: float  # and of the logistic loss on the pairs
    penalty: float
    sharpness: float  # log-odds that a wording wins, per unit of lead


@dataclass(frozen=True)
class Inputs:
    """A matrix whose first columns are dense."""

    dense: Array
    terms: Any

    @classmethod
    def of(cls, blocks: list[Any]) -> "Inputs":
        dense = np.hstack([each for each in blocks if not sparse.issparse(each)], dtype=np.float32)
        return cls(dense, sparse.hstack(list(filter(sparse.issparse, blocks)), format="csr", dtype=np.float32))

    def take(self, rows: Array) -> "Inputs":
        return Inputs(self.dense[rows], self.terms[rows])

    def leads_of_winners(self) -> "Inputs":
        """Where each winner's row is followed by its loser's."""
        return Inputs(self.dense[::2] - self.dense[1::2], self.terms[::2] - self.terms[1::2])

    def times(self, weights: Array) -> Array:
        width = self.dense.shape[1]
        return self.dense @ weights[:width] + self.terms @ weights[width:]

    def transposed_times(self, values: Array) -> Array:
        single = values.astype(np.float32)
        return np.vstack([self.dense.T @ single, self.terms.T @ single])


@dataclass(frozen=True)
class Results:
    """One count of one timeline, in spreads."""

    values: Array
    precision: Array  # the inverse of their covariance, by a personal model


class Evidence:
    """One count of some timelines.

    Misses are weighed by each author's precision. Whatever a personal model would learn by itself, such as a growing
    audience or a daily automatic post, then counts for little, however many posts show it.
    """

    def __init__(self, timelines: list[Results]) -> None:
        leads, sizes = [around_level(own.values) for own in timelines], np.array([len(own.values) for own in timelines])
        self.values = np.concatenate([own.values for own in timelines], dtype=np.float32)
        self.leads = np.concatenate(leads).clip(-3, 3)
        self.weights = np.sqrt(TYPICAL_POSTS / sizes).repeat(sizes)
        self.parts = (np.arange(len(sizes)) % PARTS).repeat(sizes)
        self.own_precisions = np.concatenate([own.precision.diagonal() for own in timelines])
        self._precisions, self._starts = [own.precision for own in timelines], np.cumsum(sizes)[:-1]
        self._stretches = np.cumsum(np.concatenate([np.arange(size) % STRETCH == 0 for size in sizes])) - 1
        shares = 1 / np.bincount(self._stretches)[self._stretches]
        self._means = sparse.csr_array((shares.astype(np.float32), (self._stretches, np.arange(len(shares)))))

    def weighed(self, values: Array) -> Array:
        return np.concatenate(list(map(np.matmul, self._precisions, np.split(values, self._starts))))

    def centred(self, values: Array) -> Array:
        return values - (self._means @ values)[self._stretches]


@dataclass(frozen=True)
class Output:
    weights: Array
    unseen: Array  # for each post, the prediction of a fit without its author
    unseen_margins: Array  # for each pair, the winner's lead by a fit without it


def fit_output(posts: Inputs, pairs: Inputs, evidence: Evidence, balance: Balance) -> Output:
    """The fits are made side by side, a column each, since reading the matrices is most of the work."""
    pair_parts, fits = np.arange(len(pairs.dense)) % PARTS, np.arange(PARTS + 1)
    post_weights = balance.timelines * (evidence.parts[:, None] != fits)
    pair_weights = balance.pairs * (pair_parts[:, None] != fits)
    turn, stretch = _conditioning(posts, pairs, evidence, balance)

    def weights_at(point: Array) -> Array:
        columns = point.reshape(-1, len(fits))
        return np.vstack([turn @ columns[: len(turn)], stretch * columns[len(turn) :]], dtype=np.float32)

    def loss(point: Array) -> tuple[float, Array]:
        weights = weights_at(point)
        misses = posts.times(weights) - evidence.values[:, None]
        margins = balance.sharpness * pairs.times(weights).astype(float)
        pulls, doubts = post_weights * evidence.weighed(misses), pair_weights * balance.sharpness * logistic(-margins)
        value = np.sum(pulls * misses) / 2 + np.sum(pair_weights * np.logaddexp(0, -margins))
        value += balance.penalty * np.sum(weights**2, dtype=float) / 2
        slope = posts.transposed_times(pulls) - pairs.transposed_times(doubts) + balance.penalty * weights
        return value, np.vstack([turn.T @ slope[: len(turn)], stretch * slope[len(turn) :]]).ravel()

    start = np.zeros((len(turn) + len(stretch)) * len(fits))
    weights = weights_at(optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": STEPS}).x)
    predicted, margins = posts.times(weights), pairs.times(weights)
    predicted -= predicted.mean(axis=0)
    return Output(
        weights[:, PARTS],
        predicted[np.arange(len(predicted)), evidence.parts],
        margins[np.arange(len(margins)), pair_parts],
    )


def _conditioning(posts: Inputs, pairs: Inputs, evidence: Evidence, balance: Balance) -> tuple[Array, Array]:
    """A change of coordinates in which the loss is about as steep every way, so that few steps reach its minimum."""
    pair_weight = balance.pairs * balance.sharpness**2 / 5
    of_dense = balance.timelines * posts.dense.T @ evidence.weighed(posts.dense)
    curvatures, directions = np.linalg.eigh(of_dense + pair_weight * pairs.dense.T @ pairs.dense)
    of_terms = posts.terms.power(2).T @ (TERM_CURVATURE * balance.timelines * evidence.own_precisions)
    of_terms += pair_weight * pairs.terms.power(2).sum(axis=0)
    return directions / np.sqrt(curvatures + balance.penalty), (of_terms + balance.penalty)[:, None] ** -0.5
