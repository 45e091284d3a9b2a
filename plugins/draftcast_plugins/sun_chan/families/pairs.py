"""Sun and Chan's Pair features."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from draftcast.plugin import Array, Block, Draft, Post
from draftcast_plugins.common.options import NonNegative, Positive
from draftcast_plugins.sun_chan.documents import EntityFamily, incidence, repost_counts, spoken
from draftcast_plugins.sun_chan.ranking import Frequency, aemi, best, by_frequency, jaccard

MOST_ENTITIES = 300  # of one document: its pairs grow as the square
JOINER = " + "


class Pairs(EntityFamily):
    """Whether a draft has both entities of each of the author's top pairs."""

    name = "pairs"
    label = "words that you use together"

    count: Positive = 30
    method: Literal[Frequency, "aemi", "jaccard"] = "aemi"
    # For AEMI and Jaccard: count posts, count posts and their linked pages, or weigh each post by its reposts.
    probabilities: Literal["posts", "pages", "reposts"] = "posts"
    m: NonNegative = 1.0  # of AEMI's m-estimate
    given: tuple[tuple[str, str], ...] = ()  # use these, and choose none

    chosen_: list[list[str]]

    def reads_pages(self) -> bool:
        return self.probabilities == "pages" and self.method in ("aemi", "jaccard")

    def fit(self, posts: Sequence[Post]) -> None:
        self.chosen_ = [[first.lower(), second.lower()] for first, second in self.given] or self._choose(posts)

    def transform(self, drafts: Sequence[Draft]) -> Block:
        rows = [[a in own and b in own for a, b in self.chosen_] for own in map(set, self.documents(drafts))]
        return Block(np.array(rows, dtype=float), [JOINER.join(pair) for pair in self.chosen_])

    def describe(self, column: str, value: float, usual: float) -> str | None:
        return f"It has both {' and '.join(map(spoken, column.split(JOINER)))}" if value else None

    def _choose(self, posts: Sequence[Post]) -> list[list[str]]:
        from scipy import sparse

        documents = self.training_documents(posts)
        vocabulary = self.vocabulary(documents)
        table, reposts = incidence(documents, vocabulary, MOST_ENTITIES), repost_counts(posts)
        candidates = sparse.triu(table.T @ table, 1, format="csr").sorted_indices().tocoo()
        if not candidates.nnz:
            return []
        pairs, frequency = candidates.coords, candidates.data
        if self.method == "aemi" or self.method == "jaccard":
            if self.reads_pages():
                pages = incidence(self.page_documents(posts), vocabulary, MOST_ENTITIES)
                table = sparse.vstack([table, pages], format="csr")
            weights = reposts if self.probabilities == "reposts" else np.ones(table.shape[0])
            alone = weights @ table
            counts = _together(table, weights, pairs), alone[pairs[0]], alone[pairs[1]]
            scores = aemi(*counts, weights.sum(), self.m) if self.method == "aemi" else jaccard(*counts)
        else:
            scores = by_frequency(self.method, frequency, _together(table, reposts, pairs), len(posts))
        return [[vocabulary[side[place]] for side in pairs] for place in best(scores, frequency, self.count)]


def _together(table: Any, weights: Array, pairs: tuple[Array, Array]) -> Array:
    """For each pair, the total weight of the documents that have both."""
    totals: Array = (table.T @ (table * weights[:, None])).tocsr().sorted_indices()[pairs]
    return totals
