"""The author's past posts that are most like a draft, and how each did."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import numpy as np

from draftcast.modelling.advice.past import Past, PastPost, vocabulary
from draftcast.modelling.advice.phrases import counted, day_of
from draftcast.plugin import Array
from draftcast.posts import RECENT_POSTS, Draft

MOST_SIMILAR, FOR_EDITORS = 3, 6
LEAST_LIKENESS = 0.27
REPEAT_OVERLAP, REPEAT_WORDS = 0.65, 4  # a greeting said again is no repeat
REPEAT_TIME = timedelta(days=30)


@dataclass(frozen=True)
class SimilarPost:
    text: str
    created_at: datetime
    outcome: str
    similarity: float
    link: str | None  # to the post on its network


def nearest(likeness: Array, most: int) -> list[int]:
    """The places of the posts that are alike enough to mention, the nearest first and, among equals, the latest."""
    order = np.argsort(likeness.round(4), kind="stable")[::-1][:most]
    return [place for place in order.tolist() if likeness[place] >= LEAST_LIKENESS]


def similar_drafts(past: Past, likeness: Array) -> list[Draft]:
    """For editors."""
    return [Draft(past.posts[at].text, created_at=past.posts[at].created_at) for at in nearest(likeness, FOR_EDITORS)]


def similar_posts(past: Past, likeness: Array) -> list[SimilarPost]:
    """A post that was sent again and again is shown once."""
    found: dict[frozenset[str], SimilarPost] = {}
    for place in nearest(likeness, 4 * MOST_SIMILAR):
        post = past.posts[place]
        similarity = min(float(likeness[place]), 1.0)
        shown = SimilarPost(post.text, post.created_at, outcome(post, past.goal), similarity, post.link)
        found.setdefault(frozenset(vocabulary(Draft(post.text))), shown)
        if len(found) == MOST_SIMILAR:
            break
    return list(found.values())


def repeat_notice(draft: Draft, past: Past) -> str | None:
    """Recent means within a month, or among the posts that the score is measured against."""
    if len(vocabulary(draft)) < REPEAT_WORDS:
        return None
    for place in np.flatnonzero(past.overlap(draft) >= REPEAT_OVERLAP)[::-1]:
        post = past.posts[place]
        if place >= len(past.posts) - RECENT_POSTS or abs(draft.created_at - post.created_at) <= REPEAT_TIME:
            return f"This nearly repeats your post of {day_of(post.created_at)} ({outcome(post, past.goal)})."
    return None


def outcome(post: PastPost, goal: str) -> str:
    if post.count is None:
        return f"no count of {goal}"
    count = counted(post.count, goal)
    if not post.settled:
        return f"{count} so far"
    if post.usual is None or post.beaten is None:
        return count
    if post.usual >= 1 and (times := post.count / post.usual) >= 2 and post.beaten > 0.7:
        return f"{count}, about {'twice' if round(times) == 2 else f'{times:,.0f} times'} your usual at the time"
    standing = "above" if post.beaten > 0.7 else "below" if post.beaten < 0.3 else "about"
    return f"{count}, {standing} your usual at the time"
