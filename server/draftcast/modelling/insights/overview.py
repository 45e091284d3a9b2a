"""What works for one author: what to do more of and less of, every finding, and their results over time."""

from collections.abc import Sequence
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from draftcast.modelling.insights.effects import Effects
from draftcast.modelling.insights.findings import LATEST_POSTS, Findings
from draftcast.modelling.insights.lessons import Lesson, lessons_of
from draftcast.modelling.insights.threads import without_later_parts
from draftcast.modelling.insights.timeline import Period, Step, lately, periods_of, step_for
from draftcast.modelling.insights.traits import Group
from draftcast.modelling.training.selection import default_goal, usable_posts, with_count
from draftcast.normalising import as_typed
from draftcast.posts import Goal, Post


@dataclass(frozen=True)
class Insights:
    goal: Goal
    time_zone: str
    posts: int  # original, settled, not left out, and with a count of the goal
    later_parts: int  # not among them, since their times show that they continue a thread
    studied: int  # how many of the posts the effects rest on; 0 where they are too few
    lessons: list[Lesson]
    lately: str | None
    step: Step
    periods: list[Period]
    groups: dict[Group, Effects]


def insights_of(history: Sequence[Post], goal: Goal | None, time_zone: str) -> Insights:
    """`history` has the unsettled posts too, so that the latest are those that advice reads."""
    originals = sorted((post for post in history if post.kind == "original"), key=lambda post: post.created_at)
    goal, zone = goal or default_goal(usable_posts(originals)), ZoneInfo(time_zone)
    openers = without_later_parts(originals)
    posts = with_count(usable_posts(openers), goal)
    days, counts = [post.created_at.astimezone(zone).date() for post in posts], [getattr(post, goal) for post in posts]
    typed = [as_typed(post, zone) for post in originals[-LATEST_POSTS:]]
    findings, step = Findings(typed, goal, with_topics=True), step_for(days)
    return Insights(
        goal=goal,
        time_zone=time_zone,
        posts=len(posts),
        later_parts=len(originals) - len(openers),
        studied=findings.studied,
        lessons=lessons_of(findings, typed),
        lately=lately(counts, goal),
        step=step,
        periods=periods_of(days, counts, step),
        groups=findings.groups,
    )
