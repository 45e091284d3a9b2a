"""Artzi's aggregate lexical features: phrases and hashtags, bucketed by how often they got a response."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from zlib import crc32

import numpy as np

from draftcast.plugin import Array, Block, Draft, Family, Post
from draftcast_plugins.common.options import Positive

ITEMS: dict[str, Callable[[Draft], Iterable[str]]] = {
    "phrases": lambda draft: map(" ".join, pairwise(draft.words)),
    "hashtags": lambda draft: draft.hashtags,
}
RARE = -1  # in place of a bucket


class Lexical(Family):
    """Counts a draft's bigrams, and its hashtags, in each bucket: round(posts with a response / posts without).

    A training row is bucketed by the posts before it alone, as a draft is. Items are kept as 32-bit hashes.
    """

    name = "lexical"
    label = "phrases and hashtags that drew responses before"
    joins_default = False

    min_posts: Positive = 5  # that an item must be in to have a bucket
    top_bucket: Positive = 10  # also holds every higher ratio

    keys_: dict[str, Array]  # ascending
    buckets_: dict[str, Array]

    def fit(self, posts: Sequence[Post]) -> None:
        self.fit_transform(posts)

    def fit_transform(self, posts: Sequence[Post]) -> Block:
        drafts = [post.draft for post in posts]
        responses = np.array([post.responses for post in posts], dtype=float)
        self.keys_, self.buckets_, found = {}, {}, []
        for kind in ITEMS:
            rows, keys = _hashed(drafts, kind)
            order = keys.argsort(kind="stable")
            rows = rows[order]
            keys, starts, sizes = np.unique(keys[order], return_index=True, return_counts=True)
            answered, ignored = (_running(flags[rows]) for flags in (responses > 0, responses == 0))
            first, ends = starts.repeat(sizes), starts + sizes
            found.append((rows, self._bucket(answered[:-1] - answered[first], ignored[:-1] - ignored[first])))
            final = self._bucket(answered[ends] - answered[starts], ignored[ends] - ignored[starts])
            self.keys_[kind], self.buckets_[kind] = keys[final != RARE], final[final != RARE]
        return self._block(len(posts), found)

    def transform(self, drafts: Sequence[Draft]) -> Block:
        found = []
        for kind, known in self.keys_.items():
            rows, keys = _hashed(drafts, kind)
            places = known.searchsorted(keys)
            present = known.searchsorted(keys, side="right") > places
            found.append((rows[present], self.buckets_[kind][places[present]]))
        return self._block(len(drafts), found)

    def describe(self, column: str, value: float, usual: float) -> str | None:
        kind, bucket = column.split()
        how_often = {"0": "seldom", "1": "sometimes"}.get(bucket, "usually")
        return f"It has {kind} that {how_often} drew a response before" if value > usual else None

    def _bucket(self, answered: Array, ignored: Array) -> Array:
        ratio = np.floor(answered / np.maximum(ignored, 1) + 0.5)
        buckets: Array = np.where(answered + ignored < self.min_posts, RARE, np.minimum(ratio, self.top_bucket))
        return buckets.astype(np.int32)

    def _block(self, drafts: int, found: list[tuple[Array, Array]]) -> Block:
        width = self.top_bucket + 1
        cells = [(rows * width + buckets)[buckets != RARE] for rows, buckets in found]
        counts = [np.bincount(each, minlength=drafts * width).reshape(drafts, width) for each in cells]
        return Block(np.hstack(counts, dtype=float), [f"{kind} {bucket}" for kind in ITEMS for bucket in range(width)])


def _running(flags: Array) -> Array:
    """How many are set before each place, the end included."""
    return np.pad(flags, (1, 0)).cumsum(dtype=np.int32)


def _hashed(drafts: Sequence[Draft], kind: str) -> tuple[Array, Array]:
    """The row and the hash of each distinct item of each draft."""
    keys, sizes = array("I"), []
    for draft in drafts:
        own = {crc32(item.encode()) for item in ITEMS[kind](draft)}
        keys.extend(own)
        sizes.append(len(own))
    return np.arange(len(drafts), dtype=np.int32).repeat(sizes), np.array(keys, np.uint32)
