"""Artzi's historical features: how often the author's earlier posts got a response."""

from collections.abc import Sequence

import numpy as np

from draftcast.plugin import Array, Block, Draft, Family, Post

OUTCOMES = {"replied": "replies", "reposted": "reposts", "both": "both replies and reposts"}


class Historical(Family):
    """The share of the author's strictly earlier posts that were replied to, reposted, and both."""

    name = "historical"
    label = "how your earlier posts did"
    joins_default = False

    spans_: dict[str, list[int]]  # author → where their posts start and end in `times_`
    times_: Array
    totals_: Array  # running sums over `times_`: posts with each outcome, then posts where each is known

    def fit(self, posts: Sequence[Post]) -> None:
        ordered = sorted(posts, key=lambda post: (str(post.author), post.created_at))
        self.spans_ = {}
        for place, post in enumerate(ordered):
            if post.author:
                self.spans_.setdefault(str(post.author), [place, place])[1] = place + 1
        self.times_ = np.array([post.created_at.timestamp() for post in ordered])
        counts = np.array([(post.replies, post.reposts) for post in ordered], dtype=float).reshape(-1, 2)
        counts = np.column_stack([counts, counts.min(axis=1)])
        flags = np.hstack([counts > 0, ~np.isnan(counts)])
        self.totals_ = np.pad(flags, ((1, 0), (0, 0))).cumsum(axis=0, dtype=np.int32)

    def transform(self, drafts: Sequence[Draft]) -> Block:
        first, last = np.array([self._earlier(draft) for draft in drafts]).T
        totals = self.totals_[last] - self.totals_[first]
        hits, known = totals[:, :3], totals[:, 3:]
        columns = [*OUTCOMES, *(f"{outcome} unknown" for outcome in OUTCOMES)]
        return Block(np.hstack([hits / np.maximum(known, 1), known == 0]), columns)

    def describe(self, column: str, value: float, usual: float) -> str | None:
        return f"{value:.0%} of your earlier posts got {OUTCOMES[column]}" if column in OUTCOMES else None

    def _earlier(self, draft: Draft) -> tuple[int, int]:
        start, end = self.spans_.get(str(draft.author), (0, 0))
        return start, start + int(self.times_[start:end].searchsorted(draft.created_at.timestamp()))
