"""Single words and pairs of neighbours, with punctuation, emoji and the sites of links."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import count, pairwise

import numpy as np

from draftcast.plugin import Array, Block, Draft, Family, Post, Token, link_domain
from draftcast_plugins.default.terms import commonest, rarity, weigh_terms, widely_used

START, END = "<start>", "<end>"


class Words(Family):
    name = "words"
    label = "your choice of words"

    min_posts: int = 2
    min_authors: int = 1
    most_terms: int = 30_000
    anonymous: bool = False  # whether every mention, hashtag and link reads alike, and authors' handles are left out

    def fit(self, posts: Sequence[Post]) -> None:
        self.fit_transform(posts)

    def fit_transform(self, posts: Sequence[Post]) -> Block:
        numbers: dict[str, int] = defaultdict(count().__next__)
        rows, uses = self._numbered([post.draft for post in posts], numbers.__getitem__)
        terms, counts = list(numbers), np.bincount(uses)
        kept = widely_used(uses, rows, posts, self.min_posts, self.min_authors)
        if self.anonymous:
            handles = {post.author.handle for post in posts if post.author}
            kept &= np.array([handles.isdisjoint(term.split()) for term in terms])
        chosen = commonest(counts, kept, self.most_terms)
        self.terms_, self.weights_ = [terms[number] for number in chosen], rarity(counts[chosen], len(posts))
        vars(self).pop("_columns", None)
        columns = np.full(len(terms), -1, np.int32)
        columns[chosen] = np.arange(len(chosen))
        return Block(weigh_terms(rows, columns[uses], self.weights_, len(posts)), self.terms_, "terms")

    def transform(self, drafts: Sequence[Draft]) -> Block:
        column = self._columns.get
        rows, columns = self._numbered(drafts, lambda term: column(term, -1))
        return Block(weigh_terms(rows, columns, self.weights_, len(drafts)), self.terms_, "terms")

    def describe(self, column: str, value: float, usual: float) -> str | None:
        return f"“{column}”" if value and "<" not in column else None

    @cached_property
    def _columns(self) -> dict[str, int]:
        return dict(zip(self.terms_, range(len(self.terms_)), strict=True))

    def _numbered(self, drafts: Sequence[Draft], number: Callable[[str], int]) -> tuple[Array, Array]:
        """The row and the number of each distinct term in each draft. Only one draft's strings are held at a time."""
        numbers, sizes = array("i"), []
        for terms in map(self._terms, drafts):
            numbers.extend(map(number, terms))
            sizes.append(len(terms))
        return np.repeat(np.arange(len(drafts), dtype=np.int32), sizes), np.asarray(numbers)

    def _terms(self, draft: Draft) -> list[str]:
        units = [token.text.lower() if token.kind == "word" else self._unit(token) for token in draft.tokens]
        sites = [] if self.anonymous else [site for site in map(link_domain, draft.links) if site]
        return list(dict.fromkeys([*units, *map(" ".join, pairwise([START, *units, END])), *sites]))

    def _unit(self, token: Token) -> str:
        if token.kind == "link" or (self.anonymous and token.kind in ("mention", "hashtag", "number")):
            return f"<{token.kind}>"
        return token.text.lower()
