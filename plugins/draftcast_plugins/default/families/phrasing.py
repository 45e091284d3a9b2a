"""How a draft's words tend to do across authors, as a few numbers that trees can split on."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from draftcast.plugin import Array, Block, Draft, Post
from draftcast_plugins.common.options import Amount
from draftcast_plugins.default.families.words import Words

FOLDS = 4
COLUMNS = ("responded", "replied", "reposted")


class Phrasing(Words):
    """A ridge regression of each outcome on words, beyond the author's own rate. Training rows are out of fold."""

    name = "phrasing"
    joins_default = False

    penalty: Amount = 4.0

    effects_: Array

    def fit_transform(self, posts: Sequence[Post]) -> Block:
        terms = super().fit_transform(posts).values
        outcomes = np.array([(bool(post.responses), bool(post.replies), bool(post.reposts)) for post in posts], float)
        groups = np.unique([f"{post.author} {post.kind}" for post in posts], return_inverse=True)[1]
        folds, values = np.arange(len(posts)) % FOLDS, np.zeros_like(outcomes)
        self.effects_ = np.zeros((terms.shape[1], len(COLUMNS)), np.float32)
        for fold in range(FOLDS if terms.shape[1] else 0):
            seen = folds != fold
            effects = self._effects(terms[seen], outcomes[seen], groups[seen])
            values[~seen] = terms[~seen] @ effects
            self.effects_ += effects / FOLDS
        return Block(values, COLUMNS)

    def transform(self, drafts: Sequence[Draft]) -> Block:
        return Block(super().transform(drafts).values @ self.effects_, COLUMNS)

    def describe(self, column: str, value: float, usual: float) -> str | None:
        return None

    def _effects(self, terms: Any, outcomes: Array, groups: Array) -> Array:
        from sklearn.linear_model import Ridge

        sizes = np.maximum(np.bincount(groups), 1)
        leads = np.column_stack([each - (np.bincount(groups, each) / sizes)[groups] for each in outcomes.T])
        effects: Array = Ridge(self.penalty, fit_intercept=False, tol=1e-3).fit(terms, leads).coef_.T
        return effects
