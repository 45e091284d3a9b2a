"""Small made-up inputs for the papers' families and learners."""

from datetime import UTC, datetime, timedelta

import numpy as np

from draftcast.plugin import Author, Block, Post, Rows

ADA, BOB = Author("x", "ada"), Author("x", "bob")
START = datetime(2024, 1, 1, tzinfo=UTC)


def posts(*cases, **fields):
    """A post a day, from texts or from (text, reposts)."""
    pairs = [(case, 1) if isinstance(case, str) else case for case in cases]
    return [
        Post(text, ADA, START + timedelta(days=day), reposts=reposts, **fields)
        for day, (text, reposts) in enumerate(pairs)
    ]


def fitted(family, history, context=None):
    if context:
        family.context = context
    family.fit(history)
    return family


def values(family, draft):
    block = family.transform([draft])
    return dict(zip(block.columns, block.values[0].tolist(), strict=True))


def rows(inputs):
    return Rows((Block(inputs, [str(column) for column in range(inputs.shape[1])]),), np.arange(len(inputs)))
