"""Artzi's posting features: the local time and the day of the week."""

from collections.abc import Mapping

from draftcast.plugin import Draft, Measures
from draftcast_plugins.common.vocabulary import WEEKDAYS

QUARTERS = ("night", "morning", "afternoon", "evening")  # six hours each, from midnight


class Posting(Measures):
    """The hour, and flags for the part of the day and the weekday, which a linear model needs."""

    name = "posting"
    label = "the time of posting"
    joins_default = False

    def measure(self, draft: Draft) -> Mapping[str, float]:
        moment = draft.created_at
        now = (QUARTERS[moment.hour // 6], WEEKDAYS[moment.weekday()])
        return {"hour": moment.hour + moment.minute / 60} | {name: name in now for name in QUARTERS + WEEKDAYS}

    def describe(self, column: str, value: float, usual: float) -> str | None:
        if column == "hour":
            return f"Posting {'later' if value > usual else 'earlier'} in the day than you usually do"
        return f"Posting {'on a' if column in WEEKDAYS else 'in the'} {column}" if value else None
