"""The sites that a draft links to. Among its words, a site is one term of dozens, and counts for too little."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from draftcast.plugin import Block, Draft, Family, Post, link_domain
from draftcast_plugins.default.families.words import Words
from draftcast_plugins.default.terms import rarity, weigh_terms

SHORTENED = "<shortened>"
WEIGHT = 0.6  # of a site, beside all of a draft's words


class Sites(Family):
    name = "sites"
    label = Words.label  # which has the sites too, so that the two make one reason
    joins_default = False

    def fit(self, posts: Sequence[Post]) -> None:
        uses = Counter(site for post in posts for site in _sites(post.draft))
        self.columns_ = {site: column for column, site in enumerate(uses)}
        self.weights_ = rarity(np.array(list(uses.values())), len(posts))

    def transform(self, drafts: Sequence[Draft]) -> Block:
        uses = [(row, self.columns_.get(site, -1)) for row, draft in enumerate(drafts) for site in _sites(draft)]
        rows, columns = np.array(uses, int).reshape(-1, 2).T
        values = weigh_terms(rows, columns, self.weights_, len(drafts))
        values.data *= WEIGHT
        return Block(values, list(self.columns_), "terms")

    def describe(self, column: str, value: float, usual: float) -> str | None:
        return None


def _sites(draft: Draft) -> list[str]:
    return sorted({link_domain(link) or SHORTENED for link in draft.links})
