"""Short-lived hot words: those that an author uses many times in a few days, and hardly otherwise."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence

WINDOW = 7 * 86400.0  # seconds
MIN_USES = 3
SHARE_OF_USES = 0.8  # that the window must hold
SHARE_OF_POSTS = 0.25  # that it may hold at most; in a brief history every word would look short-lived


def times_of_use(times: Sequence[float], documents: Iterable[Iterable[str]]) -> dict[str, list[float]]:
    """When each entity was used, for those used often enough to burst."""
    uses = defaultdict(list)
    for time, document in zip(times, documents, strict=True):
        for entity in dict.fromkeys(document):
            uses[entity].append(time)
    return {entity: when for entity, when in uses.items() if len(when) >= MIN_USES}


def is_hot(uses: Sequence[float], posts: Sequence[float], now: float) -> bool:
    """Whether an entity is bursting now, judged on earlier times alone."""
    used, posted = bisect_left(uses, now), bisect_left(posts, now)
    return _is_burst(used - bisect_left(uses, now - WINDOW), used, posted - bisect_left(posts, now - WINDOW), posted)


def is_short_lived(uses: Sequence[float], posts: Sequence[float]) -> bool:
    """Whether an entity's whole life was one burst."""

    def within(times: Sequence[float], start: float) -> int:
        return bisect_right(times, start + WINDOW) - bisect_left(times, start)

    return any(_is_burst(within(uses, start), len(uses), within(posts, start), len(posts)) for start in uses)


def _is_burst(uses_within: int, uses: int, posts_within: int, posts: int) -> bool:
    return uses_within >= max(MIN_USES, SHARE_OF_USES * uses) and posts_within <= SHARE_OF_POSTS * posts
