"""An author's best posts that could go out again."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import islice

import numpy as np

from draftcast.modelling.checks.hostility import harsh_spans
from draftcast.modelling.insights.effects import Results
from draftcast.modelling.insights.findings import counted_posts
from draftcast.modelling.insights.passing import names_a_time, names_an_event
from draftcast.modelling.training.selection import MIN_POSTS, log_counts
from draftcast.plugin.levels import share_beaten
from draftcast.posts import Goal, Post

REST = timedelta(days=90)
BEST_SHARE = 0.8  # of the posts around it, that a post must have beaten
FEWEST_WORDS, LEAST_COUNT = 6, 2
SAME_WORDS = 0.6  # of those in either of two posts, which makes them one
BURST_POSTS, BURST = 3, timedelta(days=14)  # a term used this often, and never outside such a time, named an event


def evergreen_posts(typed: Sequence[Post], goal: Goal, now: datetime, most: int) -> list[Post]:
    """The best first. `typed` are the latest original posts, oldest first."""
    posts = counted_posts(typed, goal)
    if len(posts) < MIN_POSTS:
        return []
    standings, lifts = share_beaten(log_counts(posts, [goal])[:, 0]), Results.of(posts, goal).lifts
    best = (posts[place] for place in np.argsort(-lifts, kind="stable") if standings[place] >= BEST_SHARE)
    bursts = _bursts(typed)
    lasting = (
        post for post in best if getattr(post, goal) >= LEAST_COUNT and _stands_alone(post) and _lasts(post, bursts)
    )
    return list(islice(_rested(lasting, [post for post in typed if now - post.created_at < REST]), most))


def _stands_alone(post: Post) -> bool:
    """It is more than a caption, or a remark to someone or on their post, and is fit to say again."""
    is_remark = post.is_quote or post.text.lstrip(".").startswith(("@", "RT "))
    return len(post.words) >= FEWEST_WORDS and not is_remark and not harsh_spans(post.text)


def _lasts(post: Post, bursts: set[str]) -> bool:
    return bursts.isdisjoint(_terms(post)) and not names_a_time(post) and not names_an_event(post)


def _rested(posts: Iterator[Post], recent: list[Post]) -> Iterator[Post]:
    """Those that neither a recent post nor one already given repeats."""
    said = [set(post.words) for post in recent]
    for post in posts:
        words = set(post.words)
        if not any(len(words & other) >= SAME_WORDS * len(words | other) for other in said):
            said.append(words)
            yield post


def _terms(post: Post) -> set[str]:
    return {*post.words, *post.hashtags, *post.mentions}


def _bursts(posts: Sequence[Post]) -> set[str]:
    """None in a history so short that every rare word would be one."""
    if posts[-1].created_at - posts[0].created_at < 6 * BURST:
        return set()
    uses = defaultdict(list)
    for post in posts:
        for term in _terms(post):
            uses[term].append(post.created_at)
    return {term for term, times in uses.items() if len(times) >= BURST_POSTS and times[-1] - times[0] <= BURST}
