"""How alike two posts are: the pieces that the Gaussian process adds up."""

from typing import Any

import numpy as np

from draftcast.plugin import Array

COMMON_SHARE = 0.03  # a term in more of the posts than this is multiplied faster as a dense column


def closeness(ones: Array, others: Array, sharpness: float, others_squared: Array | None = None) -> Array:
    """The Gaussian kernel, exp(-sharpness × squared distance), between two sets of rows."""
    kernel: Array = ones @ others.T
    kernel *= 2 * sharpness
    kernel -= sharpness * squared_lengths(ones)[:, None]
    kernel -= sharpness * (squared_lengths(others) if others_squared is None else others_squared)
    return np.exp(kernel, out=kernel)


def alignment(cosines: Array, sharpness: float) -> Array:
    """exp(sharpness × (cosine − 1))."""
    kernel: Array = cosines - 1
    kernel *= sharpness
    return np.exp(kernel, out=kernel)


def shared_terms(terms: Any) -> Array:
    """The dot product of every pair of rows of a sparse matrix."""
    common = np.bincount(terms.indices, minlength=terms.shape[1]) > COMMON_SHARE * terms.shape[0]
    dense, rare = terms[:, common].toarray(), terms[:, ~common]
    kernel: Array = dense @ dense.T
    kernel += (rare @ rare.T).toarray()
    return kernel


def fading(gaps: Array, lifetime: float) -> Array:
    kernel: Array = np.exp(np.maximum(gaps * np.float32(-1 / lifetime), -30))  # smaller values only slow the processor
    return kernel


def squared_lengths(rows: Array) -> Array:
    lengths: Array = np.einsum("ij,ij->i", rows, rows)
    return lengths


def unit_rows(rows: Array) -> Array:
    unit: Array = rows / np.maximum(np.sqrt(squared_lengths(rows)), 1e-9)[:, None]
    return unit
