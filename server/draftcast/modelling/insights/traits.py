"""The things that a post may have or lack, in groups: its words, its format, its hour."""

import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from draftcast.modelling.insights.formats import Formats
from draftcast.posts import Post
from draftcast.text.grammar import telling_words

Group = Literal["formats", "topics", "words", "pairs", "hashtags", "hours", "days"]

LEAST_POSTS = 8  # with a trait, and without it
MOST_TERMS = 1000  # of each group, the commonest
POSTS_PER_TOPIC, MOST_TOPICS = 60, 10
WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()


@dataclass(frozen=True)
class Trait:
    group: Group
    name: str
    has: NDArray[np.bool_]  # a value for each post
    known: NDArray[np.bool_] | None = None  # where the source does not say for every post


def traits_of(posts: Sequence[Post], formats: Formats) -> list[Trait]:
    """All but the topics. The posts are as typed, with their times in the author's zone. Their counts are not read."""
    telling = telling_words(Counter(word for post in posts for word in set(post.words)))
    words = _terms("words", [telling.intersection(post.words) for post in posts])
    hashtags = _terms("hashtags", [post.hashtags for post in posts])
    pairs = _terms("pairs", [_pairs(post, telling) for post in posts])
    return [*_formats(posts, formats), *words, *pairs, *hashtags, *_times(posts)]


def _pairs(post: Post, telling: set[str]) -> list[str]:
    texts = [token.text.lower() for token in post.tokens]
    return [f"{one} {other}" for one, other in pairwise(texts) if one in telling and other in telling]


def _terms(group: Group, terms_by_post: Sequence[Iterable[str]]) -> list[Trait]:
    places: dict[str, list[int]] = {}
    for place, terms in enumerate(terms_by_post):
        for term in set(terms):
            places.setdefault(term, []).append(place)
    common = sorted(
        (term for term in places if len(places[term]) >= LEAST_POSTS), key=lambda term: (-len(places[term]), term)
    )
    return [Trait(group, term, np.bincount(places[term], None, len(terms_by_post)) > 0) for term in common[:MOST_TERMS]]


def topics_of(traits: Sequence[Trait]) -> list[Trait]:
    """Terms that occur together, by non-negative matrix factorisation. A post has its strongest topic, or none."""
    terms = [trait for trait in traits if trait.group in ("words", "hashtags")]
    count = min(len(terms[0].has) // POSTS_PER_TOPIC, len(terms) // 5, MOST_TOPICS) if terms else 0
    if count < 2:
        return []
    from scipy.sparse import csr_array
    from sklearn.decomposition import NMF
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.feature_extraction.text import TfidfTransformer

    weighted = TfidfTransformer().fit_transform(csr_array(np.array([term.has for term in terms]).T, dtype=float))
    factors = NMF(count, init="nndsvd", max_iter=60, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        strengths = factors.fit_transform(weighted) * np.linalg.norm(factors.components_, axis=1)
    strongest = np.where(strengths.max(axis=1) > 0.15, strengths.argmax(axis=1), -1)
    return [
        Trait("topics", ", ".join(terms[at].name for at in np.argsort(-weights)[:3]), strongest == topic)
        for topic, weights in enumerate(factors.components_)
    ]


def _formats(posts: Sequence[Post], formats: Formats) -> list[Trait]:
    rows = [formats.of(post) for post in posts]
    answers = np.array([list(row.values()) for row in rows], float).T
    return [Trait("formats", each.name, has == 1, ~np.isnan(has)) for each, has in zip(rows[0], answers, strict=True)]


def _times(posts: Sequence[Post]) -> list[Trait]:
    hours = np.array([post.created_at.hour for post in posts])
    days = np.array([post.created_at.weekday() for post in posts])
    return [
        *(Trait("hours", f"{3 * block:02}:00 to {3 * block + 3:02}:00", hours // 3 == block) for block in range(8)),
        *(Trait("days", name, days == day) for day, name in enumerate(WEEKDAYS)),
    ]
