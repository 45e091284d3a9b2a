"""The few findings most worth acting on, in plain words, each with a post that shows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

import numpy as np

from draftcast.addresses import address_of
from draftcast.modelling.advice.phrases import more_or_fewer
from draftcast.modelling.checks.hostility import harsh_spans
from draftcast.modelling.insights.effects import SAME_POSTS, Results
from draftcast.modelling.insights.findings import RECENT_EXAMPLES, Findings, Key, counted_posts, posts_to_study
from draftcast.modelling.insights.formats import Format
from draftcast.modelling.insights.passing import names_a_time
from draftcast.modelling.insights.traits import Group
from draftcast.posts import RECENT_POSTS, Draft, Goal, Post

MOST_LESSONS = 3
LEAST_CHANGE = 1.1
HABIT_SHARE = 0.75  # of the recent posts: an author who does a thing this often need only keep it up
RECENT_USES = 3  # among the latest posts: an author cannot do less of what they have given up
LASTING_DAYS, LASTING_SHARE = 90, 0.3  # a subject used for less long, and for less of the history, was an event
# Formats are the easiest to act on. Terms are the pick of thousands, so their sizes run high.
WEIGHTS: dict[Group, float] = {
    "formats": 2,
    "topics": 1,
    "hours": 1,
    "days": 1,
    "hashtags": 0.6,
    "pairs": 0.5,
    "words": 0.4,
}
SUBJECTS: tuple[Group, ...] = ("topics", "hashtags", "pairs", "words")


@dataclass(frozen=True)
class ShownPost:
    text: str  # as typed
    link: str | None
    created_at: datetime
    count: int  # of the goal

    @classmethod
    def of(cls, typed: Post, goal: Goal) -> "ShownPost":
        return cls(typed.text, address_of(typed), typed.created_at, getattr(typed, goal))


@dataclass(frozen=True)
class Lesson:
    direction: Literal["more", "fewer"]
    title: str
    evidence: str
    example: ShownPost  # it has the trait, and did well or poorly as the lesson says


def lessons_of(findings: Findings, typed: Sequence[Post]) -> list[Lesson]:
    """`typed` are the posts that the findings were made from."""
    if not findings.has:
        return []
    posts = posts_to_study(counted_posts(typed, findings.goal))
    results, chosen = Results.of(posts, findings.goal), dict[Key, Post]()
    for key in _in_order([key for key in findings.has if _can_be_acted_on(key, findings, results)], findings):
        if len(chosen) < MOST_LESSONS and not any(_say_the_same(key, other, findings) for other in chosen):
            unused = (post for post in _examples(key, findings, posts, results) if post not in chosen.values())
            if example := next(unused, None):
                chosen[key] = example
    return [_lesson(key, findings, example) for key, example in chosen.items()]


def _in_order(keys: list[Key], findings: Findings) -> list[Key]:
    """The strongest first, but led by something to do more of, since that gives an author an idea for a post."""
    keys = sorted(keys, key=lambda key: -_strength(key, findings))
    lead = next((key for key in keys if findings.effects[key].verdict == "helps"), None)
    return sorted(keys, key=lambda key: key != lead)


def _strength(key: Key, findings: Findings) -> float:
    effect = findings.effects[key]
    return WEIGHTS[key[0]] * float(np.log(max(effect.low, 1 / effect.high)))


def _can_be_acted_on(key: Key, findings: Findings, results: Results) -> bool:
    (group, name), effect, has = key, findings.effects[key], findings.has[key]
    if max(effect.ratio, 1 / effect.ratio) < LEAST_CHANGE:
        return False
    in_use = has[-RECENT_EXAMPLES:].sum() >= RECENT_USES
    if group == "formats" and effect.verdict == "helps" and not _can_be_added(findings.formats.named(name)):
        return False
    if group not in SUBJECTS:
        return bool(in_use or effect.verdict == "helps")
    first, last = np.quantile(results.days[has], [0.1, 0.9])
    lasts = last - first >= min(LASTING_DAYS, LASTING_SHARE * np.ptp(results.days))
    return bool(in_use and lasts and not names_a_time(Draft(name)))


def _can_be_added(each: Format) -> bool:
    """Posts that thank five people do well, but five mentions do not make such a post."""
    return each.lacking is not None or each.subject == "length"


def _say_the_same(key: Key, other: Key, findings: Findings) -> bool:
    """They are about one thing, or mostly the same posts. One subject may also lie within another."""
    one, two = findings.has[key], findings.has[other]
    size = (min if key[0] in SUBJECTS and other[0] in SUBJECTS else max)(one.sum(), two.sum())
    return _about(key, findings) == _about(other, findings) or bool((one & two).sum() > SAME_POSTS * size)


def _about(key: Key, findings: Findings) -> str:
    group, name = key
    return findings.formats.named(name).subject if group == "formats" else "words" if group == "pairs" else group


def _examples(key: Key, findings: Findings, posts: Sequence[Post], results: Results) -> list[Post]:
    """Recent posts with the trait. A clear case comes first, not the most extreme, which was more luck than lesson."""
    places = np.flatnonzero(findings.has[key])[-RECENT_POSTS:]
    lifts = results.lifts[places]
    clear = np.quantile(lifts, 0.9 if findings.effects[key].verdict == "helps" else 0.1)
    nearest = (posts[place] for place in places[np.argsort(np.abs(lifts - clear), kind="stable")])
    return [post for post in nearest if post.words and not harsh_spans(post.text)]


def _lesson(key: Key, findings: Findings, example: Post) -> Lesson:
    (group, name), effect = key, findings.effects[key]
    direction: Literal["more", "fewer"] = "more" if effect.verdict == "helps" else "fewer"
    wordings = {
        "topics": "on “" + "” and “".join(name.rsplit(", ", 1)).replace(", ", "”, “") + "”",
        "hashtags": f"with {name}",
        "hours": f"from {name}",
        "days": f"on {name}s",
    }
    which = findings.formats.named(name).posts if group == "formats" else wordings.get(group, f"that say “{name}”")
    evidence = f"Your {effect.posts:,} posts like this got {more_or_fewer(effect.ratio, findings.goal)}"
    evidence += " of the rest." if effect.ratio >= 2 else " than the rest."
    is_habit = direction == "more" and findings.has[key][-RECENT_POSTS:].mean() >= HABIT_SHARE
    title = f"{'Keep to' if is_habit else direction.capitalize()} posts {which}"
    return Lesson(direction, title, evidence, ShownPost.of(example, findings.goal))
