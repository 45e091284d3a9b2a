"""TF-IDF for the n-gram families. A term counts once in a draft, so repeating it earns nothing."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from draftcast.plugin import Array, Post


def widely_used(uses: Array, rows: Array, posts: Sequence[Post], min_posts: int, min_authors: int) -> Array:
    """Whether each term is, given the term's number and the post's row for each of its uses."""
    kept: Array = np.bincount(uses) >= min_posts
    if min_authors > 1:
        authors = np.unique([str(post.author) for post in posts], return_inverse=True)[1]
        by_author = np.unique(authors[rows] * len(kept) + uses)
        kept &= np.bincount(by_author % len(kept)) >= min_authors
    return kept


def commonest(counts: Array, among: Array, most: int) -> Array:
    return np.flatnonzero(among)[np.argsort(-counts[among], kind="stable")[:most]]


def rarity(posts_with_term: Array, posts: int) -> Array:
    """Each known term's inverse document frequency, then that of a term never seen."""
    weights: Array = 1 + np.log((1 + posts) / (1 + np.append(posts_with_term, 1)), dtype=np.float32)
    return weights


def weigh_terms(rows: Array, columns: Array, weights: Array, drafts: int) -> Any:
    """A CSR matrix from (row, column) pairs in row order, where column -1 is an unknown term.

    Unknown terms count toward a row's length, so one familiar word among strange ones weighs little.
    """
    from scipy import sparse

    values = weights[columns]
    lengths = np.sqrt(np.bincount(rows, values**2, drafts), dtype=np.float32)
    known = columns >= 0
    rows = rows[known]
    starts = np.searchsorted(rows, np.arange(drafts + 1)).astype(np.int32)
    parts = values[known] / lengths[rows], columns[known].astype(np.int32), starts
    return sparse.csr_array(parts, shape=(drafts, len(weights) - 1))
