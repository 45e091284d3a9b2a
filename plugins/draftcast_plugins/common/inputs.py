"""One dense table of inputs, for the papers' learners."""

from draftcast.plugin import Array, Rows


def dense_inputs(rows: Rows) -> Array:
    """Measures, embeddings and any offset. The papers' learners do not read sparse `terms` blocks."""
    return rows.beside_offset(rows.dense())
