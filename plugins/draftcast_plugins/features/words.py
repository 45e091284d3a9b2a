"""Single words and pairs of neighbours, with punctuation, emoji and the sites of links."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, pairwise

import numpy as np

from draftcast.plugin import Block, Draft, Family, Post, Token, link_domain
from draftcast_plugins.terms import rarity, weigh_terms

START, END = "<start>", "<end>"


class Words(Family):
    name = "words"
    label = "your choice of words"

    min_posts: int = 2
    min_authors: int = 1
    most_terms: int = 30_000
    anonymous: bool = False  # whether every mention, hashtag and link reads alike, and authors' handles are left out

    def fit(self, posts: Sequence[Post]) -> None:
        self._learn(posts, [self._terms(post.draft) for post in posts])

    def fit_transform(self, posts: Sequence[Post]) -> Block:
        terms = [self._terms(post.draft) for post in posts]
        self._learn(posts, terms)
        return self._block(terms)

    def transform(self, drafts: Sequence[Draft]) -> Block:
        return self._block([self._terms(draft) for draft in drafts])

    def describe(self, column: str, value: float, usual: float) -> str | None:
        return f"“{column}”" if value and "<" not in column else None

    def _learn(self, posts: Sequence[Post], terms: list[list[str]]) -> None:
        counts = Counter(chain.from_iterable(terms))
        kept = [term for term, count in counts.items() if count >= self.min_posts]
        if self.min_authors > 1:
            uses = {(post.author, term) for post, own in zip(posts, terms, strict=True) for term in own}
            authors = Counter(term for _, term in uses)
            kept = [term for term in kept if authors[term] >= self.min_authors]
        if self.anonymous:
            handles = {post.author.handle for post in posts if post.author}
            kept = [term for term in kept if handles.isdisjoint(term.split())]
        self.terms_ = sorted(kept, key=counts.__getitem__, reverse=True)[: self.most_terms]
        self.weights_ = rarity(np.array([counts[term] for term in self.terms_]), len(posts))
        vars(self).pop("_columns", None)

    @cached_property
    def _columns(self) -> dict[str, int]:
        return dict(zip(self.terms_, range(len(self.terms_)), strict=True))

    def _block(self, terms: list[list[str]]) -> Block:
        column = self._columns.get
        columns = np.array([column(term, -1) for own in terms for term in own], np.int32)
        rows = np.repeat(np.arange(len(terms)), [len(own) for own in terms])
        return Block(weigh_terms(rows, columns, self.weights_, len(terms)), self.terms_, "terms")

    def _terms(self, draft: Draft) -> list[str]:
        units = [token.text.lower() if token.kind == "word" else self._unit(token) for token in draft.tokens]
        sites = [] if self.anonymous else [site for site in map(link_domain, draft.links) if site]
        return list(dict.fromkeys([*units, *map(" ".join, pairwise([START, *units, END])), *sites]))

    def _unit(self, token: Token) -> str:
        if token.kind == "link" or (self.anonymous and token.kind in ("mention", "hashtag", "number")):
            return f"<{token.kind}>"
        return token.text.lower()
