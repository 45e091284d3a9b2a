"""Numbers and dates as a person would say them."""

from datetime import datetime

SINGULAR = {"reposts": "repost", "replies": "reply", "likes": "like", "views": "view", "clicks": "click"}


def counted(count: int, goal: str) -> str:
    one = SINGULAR.get(goal, "interaction")
    return f"1 {one}" if count == 1 else f"{count:,} {goal if goal in SINGULAR else 'interactions'}"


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
