"""Sun and Chan's Entity features."""

from collections.abc import Sequence

import numpy as np

from draftcast.plugin import Block, Draft, Post
from draftcast_plugins.common.options import Positive
from draftcast_plugins.sun_chan.documents import EntityFamily, incidence, repost_counts, spoken
from draftcast_plugins.sun_chan.ranking import Frequency, best, by_frequency


class Entities(EntityFamily):
    """Whether a draft has each of the author's top entities."""

    name = "entities"
    label = "your key words, tags and sites"

    count: Positive = 30
    method: Frequency = "sumidf"
    given: tuple[str, ...] = ()  # use these, and choose none

    chosen_: list[str]

    def fit(self, posts: Sequence[Post]) -> None:
        self.chosen_ = [entity.lower() for entity in self.given] or self._choose(posts)

    def transform(self, drafts: Sequence[Draft]) -> Block:
        rows = [[entity in own for entity in self.chosen_] for own in map(set, self.documents(drafts))]
        return Block(np.array(rows, dtype=float), self.chosen_)

    def describe(self, column: str, value: float, usual: float) -> str | None:
        return f"It has {spoken(column)}" if value else None

    def _choose(self, posts: Sequence[Post]) -> list[str]:
        documents = self.training_documents(posts)
        vocabulary = self.vocabulary(documents)
        table = incidence(documents, vocabulary)
        frequency = table.sum(axis=0)
        scores = by_frequency(self.method, frequency, repost_counts(posts) @ table, len(posts))
        return [vocabulary[place] for place in best(scores, frequency, self.count)]
