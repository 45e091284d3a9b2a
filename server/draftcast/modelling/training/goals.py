"""What an author is told about their goal."""

from collections.abc import Sequence

from draftcast.modelling.training.selection import AUTOMATIC_GOALS, KEEP_GOAL, recent_originals, variety
from draftcast.posts import Goal, Post

FEWEST_TO_TELL = 20


def in_words(goal: Goal) -> str:
    return "reposts, replies and likes together" if goal == "engagement" else goal


def goal_change(old: Goal, new: Goal) -> str:
    fell = old in AUTOMATIC_GOALS and new in AUTOMATIC_GOALS[AUTOMATIC_GOALS.index(old) :]
    why = f"Few of your recent posts show any {_unit(old)}" if fell else f"Many of your recent posts got {_unit(new)}"
    return (
        f"{why}, so drafts are now judged on {in_words(new)}. "
        "To choose another goal, open the account's Settings on the dashboard."
    )


def flat_goal(posts: Sequence[Post], goal: Goal) -> str | None:
    """What would help, where nearly every recent post has the same count."""
    recent = recent_originals(posts)
    counts = [count for post in recent if (count := getattr(post, goal)) is not None]
    if len(counts) < FEWEST_TO_TELL or variety(recent, goal) >= KEEP_GOAL["engagement"]:
        return None
    got = "no" if 2 * counts.count(0) > len(counts) else "the same number of"
    flat = f"Nearly all your recent posts got {got} {_unit(goal)}, so there is little to learn from."
    if better := next((each for each in AUTOMATIC_GOALS[1:] if variety(recent, each) >= KEEP_GOAL["engagement"]), None):
        return f"{flat} Your {_unit(better)} vary more: choose {better.capitalize()} in the account's Settings."
    if recent[-1].author and recent[-1].author.network == "x" and all(post.views is None for post in recent):
        return f"{flat} Views would help: add the file that X's analytics page exports."
    return f"{flat} It takes a few more readers who react. Until then, scores mostly follow what works for others."


def _unit(goal: Goal) -> str:
    return "interactions" if goal == "engagement" else goal
