"""What an author's own record shows. "What works" and the advice both read it here, so that they cannot disagree."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from draftcast.modelling.checks.hostility import harsh_spans
from draftcast.modelling.insights.effects import TERM_GROUPS, Effect, Effects, Results, find_effects, listed
from draftcast.modelling.insights.formats import Formats
from draftcast.modelling.insights.habits import habits_of
from draftcast.modelling.insights.threads import without_later_parts
from draftcast.modelling.insights.traits import Group, Trait, topics_of, traits_of
from draftcast.modelling.training.selection import MIN_POSTS, log_counts, usable_posts, with_count
from draftcast.plugin.levels import share_beaten
from draftcast.posts import Draft, Goal, Post

LATEST_POSTS = 2000
SAME_OPENING = 8  # words, which make two posts one
EXAMPLES, RECENT_EXAMPLES = 3, 300  # kept for each finding, from this many of the latest posts on its better side
# Together 5%. Topics are tested apart, since they are slow to find and advice does without them.
FALSE_DISCOVERY_RATE, TOPICS_RATE = 0.04, 0.01

Key = tuple[Group, str]


@dataclass(frozen=True)
class Example:
    text: str
    created_at: datetime
    count: int  # of the goal


class Findings:
    """Keeps no post but its examples."""

    def __init__(self, typed: Sequence[Post], goal: Goal, *, with_topics: bool = False) -> None:
        """From an author's `LATEST_POSTS` of one kind, settled or not, as typed and on their own clock."""
        counted = counted_posts(typed, goal)
        standings = share_beaten(log_counts(counted, [goal])[:, 0]).tolist() if counted else []
        posts = posts_to_study(counted)
        self.goal, self.studied, self.formats = goal, len(posts), Formats(posts)
        self.habits = habits_of([(post.created_at, it) for post, it in zip(counted, standings, strict=True)])
        self.groups: dict[Group, Effects] = {}  # as listed to the author
        self.effects: dict[Key, Effect] = {}  # of every trait that could be tested
        self.examples: dict[Key, list[Example]] = {}  # of each clear one that is listed: the best on its better side
        self.has: dict[Key, NDArray[np.bool_]] = {}  # of the same: which of `posts_to_study` have it
        if posts:
            self._study(posts, with_topics)

    def traits_in(self, typed: Draft) -> set[Key]:
        """The formats, words and hashtags that a draft is known to have."""
        return {
            *(("formats", each.name) for each, has in self.formats.of(typed).items() if has),
            *(("words", word) for word in typed.words),
            *(("hashtags", tag) for tag in typed.hashtags),
        }

    def leaning(self, key: Key) -> int:
        """1 or -1 where a trait's whole interval lies on one side, whether or not that is called more than chance."""
        effect = self.effects.get(key)
        return 0 if effect is None else (effect.low > 1) - (effect.high < 1)

    def _study(self, posts: Sequence[Post], with_topics: bool) -> None:
        traits, results = traits_of(posts, self.formats), Results.of(posts, self.goal)
        found = find_effects(traits, results, FALSE_DISCOVERY_RATE)
        if with_topics:
            found += find_effects(topics_of(traits), results, TOPICS_RATE)
        found = [(trait, self._tempered(trait, effect)) for trait, effect in found if not _praises_harshness(effect)]
        self.effects = {(trait.group, trait.name): effect for trait, effect in found}
        self.groups = listed(found)
        shown = {id(effect) for group in TERM_GROUPS for effect in self.groups[group].effects}
        for trait, effect in found:
            if effect.verdict != "unclear" and (trait.group not in TERM_GROUPS or id(effect) in shown):
                self.examples[trait.group, trait.name] = self._examples(trait, effect, posts, results)
                self.has[trait.group, trait.name] = trait.has

    def _tempered(self, trait: Trait, effect: Effect) -> Effect:
        """No hour is said to help while the advice says that none does."""
        doubted = trait.group in ("hours", "days") and not self.habits.time_matters
        return replace(effect, verdict="unclear") if doubted else effect

    def _examples(self, trait: Trait, effect: Effect, posts: Sequence[Post], results: Results) -> list[Example]:
        side = trait.has if effect.verdict == "helps" else ~trait.has
        places = np.flatnonzero(side if trait.known is None else side & trait.known)[-RECENT_EXAMPLES:]
        best = (posts[place] for place in places[np.argsort(-results.lifts[places], kind="stable")][: 4 * EXAMPLES])
        fit_to_show = islice((post for post in best if post.words and not harsh_spans(post.text)), EXAMPLES)
        return [Example(post.text, post.created_at, getattr(post, self.goal)) for post in fit_to_show]


def _praises_harshness(effect: Effect) -> bool:
    return effect.low > 1 and bool(harsh_spans(effect.name.replace("#", "")))


def counted_posts(typed: Sequence[Post], goal: Goal) -> list[Post]:
    return with_count(usable_posts(without_later_parts(sorted(typed, key=lambda post: post.created_at))), goal)


def posts_to_study(posts: Sequence[Post]) -> list[Post]:
    """None if they are too few. A post sent many times counts once, or its words would all look proven."""
    firsts: dict[object, Post] = {}
    for place, post in enumerate(posts):
        firsts.setdefault(post.words[:SAME_OPENING] if len(post.words) >= SAME_OPENING else place, post)
    return list(firsts.values()) if len(firsts) >= MIN_POSTS else []
