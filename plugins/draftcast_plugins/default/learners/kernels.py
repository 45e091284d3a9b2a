"""How alike two posts are: the pieces that the Gaussian process adds up."""

from typing import Any

import numpy as np

from draftcast.plugin import Array

EVEN_SHARE = 0.3  # of the mean variance, added to each, since a few posts say little of their axes
COMMON_SHARE = 0.06  # a term in more of the posts than this is multiplied faster as a dense column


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


def by_density(measures: list[Array], terms: list[Any]) -> tuple[Array, Any]:
    """All those columns as a dense matrix, which takes the common terms too, and a sparse one."""
    from scipy import sparse

    joined = sparse.hstack([sparse.csr_array((len(measures[0]), 0)), *terms], format="csr", dtype=np.float32)
    common = np.bincount(joined.indices, minlength=joined.shape[1]) > COMMON_SHARE * joined.shape[0]
    return np.hstack([*measures, joined[:, common].toarray()], dtype=np.float32), joined[:, ~common]


def main_axes(vectors: Array, most: int, power: float) -> Array:
    """A matrix A, such that v + v·A·Aᵀ is v stretched along each main axis by a power of its variance."""
    centred = vectors - vectors.mean(axis=0)
    variances, axes = np.linalg.eigh(centred.T @ centred)
    evened = variances[-most:] + EVEN_SHARE * variances.mean() + 1e-9
    return np.asarray(axes[:, -most:] * np.sqrt((evened / evened[0]) ** power - 1), np.float32)


def fading(gaps: Array, lifetime: float) -> Array:
    kernel: Array = np.exp(np.maximum(gaps * np.float32(-1 / lifetime), -30))  # smaller values only slow the processor
    return kernel


def squared_lengths(rows: Array) -> Array:
    lengths: Array = np.einsum("ij,ij->i", rows, rows)
    return lengths


def unit_rows(rows: Array) -> Array:
    unit: Array = rows / np.maximum(np.sqrt(squared_lengths(rows)), 1e-9)[:, None]
    return unit
