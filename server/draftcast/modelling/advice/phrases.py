"""Numbers and dates as a person would say them."""

from datetime import datetime

SINGULAR = {"reposts": "repost", "replies": "reply", "likes": "like", "views": "view", "clicks": "click"}


def counted(count: int, goal: str) -> str:
    return f"1 {SINGULAR.get(goal, 'interaction')}" if count == 1 else f"{count:,} {_plural(goal)}"


def more_or_fewer(ratio: float, goal: str) -> str:
    """Rounded as "What works" rounds it."""
    if ratio >= 2:
        return f"{ratio:.1f} times the {_plural(goal)}"
    return f"{abs(ratio - 1):.0%} {'more' if ratio > 1 else 'fewer'} {_plural(goal)}"


def _plural(goal: str) -> str:
    return goal if goal in SINGULAR else "interactions"


def roughly(count: float) -> int:
    """To two significant figures."""
    return round(float(f"{round(count):.2g}"))


def day_of(moment: datetime) -> str:
    return f"{moment.day} {moment:%B %Y}"


def span_of(days: int) -> str:
    """For a month or more."""
    if days < 60:
        return f"{days} days"
    return f"{round(days / 30.44)} months" if days < 730 else f"{int(days / 365)} years"
