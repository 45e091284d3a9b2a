"""The names of weekdays and months, from ICU, in the languages that plans most often come in."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cache

_LANGUAGES = "de fr es pt it nl sv da nb fi pl cs tr ru uk id ja zh ko".split()


@cache
def weekday_names() -> dict[str, int]:
    """Monday is 0."""
    week = [(day, datetime(2024, 1, 1 + day, 12, tzinfo=UTC)) for day in range(7)]
    return _names(week, ("EEEE", "EEE")) | {"tues": 1, "weds": 2, "thur": 3, "thurs": 3}


@cache
def month_names() -> dict[str, int]:
    year = [(month, datetime(2024, month, 15, tzinfo=UTC)) for month in range(1, 13)]
    return _names(year, ("MMMM", "LLLL", "MMM")) | {"sept": 9}


def _names(days: Iterable[tuple[int, datetime]], patterns: Iterable[str]) -> dict[str, int]:
    """English prevails. A name that two other languages use for different things is left out."""
    from icu4py.messageformat import MessageFormat

    def spelt(language: str) -> list[tuple[str, int]]:
        form = MessageFormat("|".join(f"{{day,date,{pattern}}}" for pattern in patterns), language)
        names = ((name, number) for number, day in days for name in form.format({"day": day}).split("|"))
        return [(name.casefold().rstrip(".").removesuffix("-feira"), number) for name, number in names]

    meanings = defaultdict(set)
    for name, number in (each for language in _LANGUAGES for each in spelt(language)):
        meanings[name].add(number)
    return {name: min(numbers) for name, numbers in meanings.items() if len(numbers) == 1} | dict(spelt("en"))
