"""When a post goes out, on its author's clock."""

import math
from collections.abc import Mapping

from draftcast.plugin import Draft, Measures

WEIGHTS = {
    "day_sine": 1.5,
    "day_cosine": 1.5,
    "half_day_sine": 0.8,
    "half_day_cosine": 0.8,
    "week_sine": 0.8,
    "week_cosine": 0.8,
    "weekend": 1.5,
}


class Timing(Measures):
    name = "timing"
    label = "the time of posting"
    weights = WEIGHTS

    def measure(self, draft: Draft) -> Mapping[str, float]:
        moment = draft.created_at
        day = 2 * math.pi * (moment.hour + moment.minute / 60) / 24
        week = (2 * math.pi * moment.weekday() + day) / 7
        return {
            "day_sine": math.sin(day),
            "day_cosine": math.cos(day),
            "half_day_sine": math.sin(2 * day),
            "half_day_cosine": math.cos(2 * day),
            "week_sine": math.sin(week),
            "week_cosine": math.cos(week),
            "weekend": moment.weekday() >= 5,
        }

    def describe(self, column: str, value: float, usual: float) -> str | None:
        return "The day of the week" if column.startswith("week") else "The time of day"
