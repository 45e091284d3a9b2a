"""Sun and Chan's Topic features, by gensim's variational LDA."""

import logging
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Any, Literal

import numpy as np
from annotated_types import MinLen

from draftcast.plugin import Array, Block, Draft, Post
from draftcast_plugins.common.options import Positive
from draftcast_plugins.sun_chan.documents import Document, EntityFamily

Bag = list[tuple[int, int]]  # each entity's place in the vocabulary, and its count

FITTING_STEPS = 10  # for a document, in each pass
INFERENCE_STEPS = 15  # fixed, so that a draft's mix never depends on its batch
NAMING_WORDS = 6


class Topics(EntityFamily):
    """A draft's mix of the author's topics; an even mix if it has no known entity."""

    name = "topics"
    label = "the subject"

    count: Positive = 30
    entities: Literal["all", "words"] = "words"
    # The author's posts, the pages that those link to, and what the author reposted.
    sources: Annotated[tuple[Literal["posts", "pages", "reposts"], ...], MinLen(1)] = ("posts",)
    passes: Positive = 2

    vocabulary_: list[str]
    weights_: Array  # exp(E[log P(entity | topic)]), a row per entity
    names_: list[str]

    def reads_pages(self) -> bool:
        return "pages" in self.sources

    def fit(self, posts: Sequence[Post]) -> None:
        documents = self._sources(posts)
        self.vocabulary_ = self.vocabulary(documents)
        vars(self).pop("_places", None)
        self.weights_ = np.zeros((0, self.count), np.float32)
        if self.vocabulary_:
            model = self.lda([bag for bag in map(self.bag, documents) if bag])
            self.weights_ = np.ascontiguousarray(model.expElogbeta.T)
        leading = np.argsort(-self.weights_, axis=0, kind="stable")[:NAMING_WORDS].T
        self.names_ = [
            f"topic {number}: {', '.join(self.vocabulary_[place] for place in places)}"
            for number, places in enumerate(leading, 1)
        ]

    def transform(self, drafts: Sequence[Draft]) -> Block:
        bags = [self.bag(document) for document in self.documents(drafts)]
        mixes = np.full((len(bags), self.count), 1 / self.count)
        if known := [row for row, bag in enumerate(bags) if bag]:
            mixes[known] = self._infer([bags[row] for row in known])
        return Block(mixes, self.names_)

    def describe(self, column: str, value: float, usual: float) -> str | None:
        return f"It is about your topic of {column.partition(': ')[2]}" if value > max(usual, 0.15) else None

    def lda(self, bags: list[Bag]) -> Any:
        from gensim.models import LdaModel

        logging.getLogger("gensim").setLevel(logging.ERROR)  # it would log the author's words at every pass
        return LdaModel(
            bags,
            num_topics=self.count,
            id2word=dict(enumerate(self.vocabulary_)),
            passes=self.passes,
            iterations=FITTING_STEPS,
            eval_every=None,
            random_state=0,
        )

    def bag(self, document: Document) -> Bag:
        return list(Counter(self._places[entity] for entity in document if entity in self._places).items())

    @cached_property
    def _places(self) -> dict[str, int]:
        return {entity: place for place, entity in enumerate(self.vocabulary_)}

    def _sources(self, posts: Sequence[Post]) -> list[Document]:
        documents = self.training_documents(posts) if "posts" in self.sources else []
        if "pages" in self.sources:
            documents += self.page_documents(posts)
        if "reposts" in self.sources:
            for author, latest in {post.author: post.created_at for post in posts}.items():
                documents += self.documents(self.context.reposts(author, latest)) if author else []
        return documents

    def _infer(self, bags: list[Bag]) -> Array:
        """LDA's variational update for all the bags at once, so that scoring need not import gensim."""
        from scipy.special import digamma

        sizes = np.array([len(bag) for bag in bags])
        places, counts = np.array([item for bag in bags for item in bag]).T
        weights, starts = self.weights_[places].astype(float), sizes.cumsum() - sizes
        mixes = np.ones((len(bags), self.count))
        for _ in range(INFERENCE_STEPS):
            shares = np.exp(digamma(mixes)).repeat(sizes, axis=0) * weights
            shares *= (counts / (shares.sum(axis=1) + 1e-100))[:, None]
            mixes = 1 / self.count + np.add.reduceat(shares, starts)
        normalised: Array = mixes / mixes.sum(axis=1, keepdims=True)
        return normalised
