"""The audience's level around each post, as far as the counts alone tell it."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from draftcast.plugin.blocks import Array
from draftcast.posts import RECENT_POSTS


def neighbours(values: Array, count: int = RECENT_POSTS) -> Array:
    """A row for each value: the `count` values nearest to it in order, itself among them."""
    count = min(count, len(values))
    starts = np.clip(np.arange(len(values)) - count // 2, 0, len(values) - count)
    windows: Array = sliding_window_view(values, count)[starts]
    return windows


def around_level(values: Array) -> Array:
    """Each value less the mean of its neighbours."""
    lifts: Array = values - neighbours(values).mean(axis=1)
    return lifts


def share_beaten(values: Array) -> Array:
    """The share of its neighbours that each value beats, a tie counting half."""
    others = neighbours(values)
    lead: Array = np.sign(values[:, None] - others).sum(axis=1) / max(others.shape[1] - 1, 1)
    return 0.5 + 0.5 * lead
