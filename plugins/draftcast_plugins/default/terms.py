"""TF-IDF for the n-gram families. A term counts once in a draft, so repeating it earns nothing."""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache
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
    values = weights[columns]
    lengths = np.sqrt(np.bincount(rows, values**2, drafts), dtype=np.float32)
    known = columns >= 0
    rows = rows[known]
    starts = np.searchsorted(rows, np.arange(drafts + 1)).astype(np.int32)
    matrix = copy(_empty(drafts, len(weights) - 1))
    matrix.data, matrix.indices, matrix.indptr = values[known] / lengths[rows], columns[known].astype(np.int32), starts
    return matrix


@lru_cache(maxsize=64)
def _empty(rows: int, columns: int) -> Any:
    """To be copied and filled. For one draft, SciPy's checks of a new matrix take longer than making it."""
    from scipy import sparse

    return sparse.csr_array((rows, columns), dtype=np.float32)
