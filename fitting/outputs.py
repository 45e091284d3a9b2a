"""Fits one output of the pooled model: linear weights that explain both timelines and pairs of wordings."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import optimize, sparse

from draftcast.plugin import Array, Post, logistic
from draftcast.plugin.levels import around_level
from draftcast.posts import Goal

STRETCH = 150  # posts are compared within stretches of one timeline, so that no author's habits pass for merit
TYPICAL_POSTS = 1800  # a shorter timeline's posts count for more
PARTS = 3  # beside the fit on everything, one goes without each third of the authors and pairs
STEPS = 16


@dataclass(frozen=True)
class Balance:
    """What one output minimises, beside the logistic loss on the pairs."""

    timelines: float  # the weight of the squared error on the timelines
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


class Evidence:
    """One count of some timelines: each post's lead over its neighbours, in spreads."""

    def __init__(self, timelines: list[list[Post]], goal: Goal) -> None:
        counts = [np.log1p([getattr(post, goal) for post in posts]) for posts in timelines]
        leads, sizes = list(map(around_level, counts)), np.array([len(posts) for posts in timelines])
        self.leads = np.concatenate([np.clip(own / max(own.std(), 0.05), -3, 3) for own in leads])
        self.weights = np.sqrt(TYPICAL_POSTS / sizes).repeat(sizes)
        self.parts = (np.arange(len(sizes)) % PARTS).repeat(sizes)
        self._stretches = np.cumsum(np.concatenate([np.arange(size) % STRETCH == 0 for size in sizes])) - 1
        shares = 1 / np.bincount(self._stretches)[self._stretches]
        self._means = sparse.csr_array((shares.astype(np.float32), (self._stretches, np.arange(len(shares)))))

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
    post_weights = balance.timelines * evidence.weights[:, None] * (evidence.parts[:, None] != fits)
    pair_weights = pair_parts[:, None] != fits
    turn, stretch = _conditioning(posts, pairs, evidence, balance)

    def weights_at(point: Array) -> Array:
        columns = point.reshape(-1, len(fits))
        return np.vstack([turn @ columns[: len(turn)], stretch * columns[len(turn) :]], dtype=np.float32)

    def loss(point: Array) -> tuple[float, Array]:
        weights = weights_at(point)
        misses = evidence.centred(posts.times(weights) - evidence.leads[:, None])
        margins = balance.sharpness * pairs.times(weights).astype(float)
        pulls, doubts = post_weights * misses, pair_weights * balance.sharpness * logistic(-margins)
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
    weights, pair_weight = balance.timelines * evidence.weights, balance.sharpness**2 / 5
    dense = evidence.centred(posts.dense) * np.sqrt(weights, dtype=np.float32)[:, None]
    curvatures, directions = np.linalg.eigh(dense.T @ dense + pair_weight * pairs.dense.T @ pairs.dense)
    of_terms = posts.terms.power(2).T @ weights + pair_weight * pairs.terms.power(2).sum(axis=0)
    return directions / np.sqrt(curvatures + balance.penalty), (of_terms + balance.penalty)[:, None] ** -0.5
