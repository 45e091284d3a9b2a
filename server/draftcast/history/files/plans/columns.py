"""Which of a plan's columns holds what, by its header and its cells. What stays in doubt is asked, never assumed."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from draftcast.errors import InvalidInputError
from draftcast.history.files.cells import plain
from draftcast.history.files.columns import fields_of
from draftcast.history.files.plans.contents import as_shown, is_account, is_wording, mark_in, mostly, ticked
from draftcast.history.files.plans.headers import UNREAD, Meaning
from draftcast.history.files.plans.networks import networks_in
from draftcast.history.files.plans.questions import PlanColumnsError
from draftcast.history.files.plans.times import Written, any_reading, looks_like_time
from draftcast.history.values import shown
from draftcast.posts import FLAGS

SAMPLE = 40  # of a column's cells, to judge it by
TIME_FIELDS = ("created_at", "weekday", "clock", "earliest", "latest")
FIELDS = ("text", *TIME_FIELDS, "time_zone", "author", "network", "type", "urls", *FLAGS)
_REPEATED = ("has_media", "urls")  # as in Picture 1 and Picture 2
_SETTINGS = frozenset("can who allow control setting settings".split())  # of who may reply
_SUBJECTS = {
    "created_at": "the date",
    "clock": "the time of day",
    "author": "the account",
    "type": "a mark of replies",
    "is_reply": "a mark of replies",
    "continues_thread": "a mark of a thread’s later parts",
}

Test = Callable[[object], object]  # of a cell


@dataclass(frozen=True, eq=False)
class Column:
    place: int
    name: str
    cells: Sequence[object]  # those that are filled
    meaning: Meaning = Meaning()  # noqa: RUF009 (a tuple)

    @cached_property
    def sample(self) -> Sequence[object]:
        return self.cells[:: len(self.cells) // SAMPLE + 1]

    @cached_property
    def times(self) -> list[Written]:
        hours = self.meaning.names_clock
        return [it for cell in self.sample if (it := any_reading(cell, hours=hours)) not in (None, Written()) and it]

    @cached_property
    def unit(self) -> str | None:
        """Of a column of times, the field that it can fill."""
        if any(each.names_date for each in self.times):
            return "created_at"
        return "weekday" if any(each.names_day for each in self.times) else "clock" if self.times else None

    @cached_property
    def length(self) -> float:
        return sum(len(as_shown(cell)) for cell in self.cells) / max(len(self.cells), 1)

    def holds(self, test: Test) -> bool:
        return mostly(test, self.sample)


Chosen = dict[str, list[Column]]  # by field; "switch" has the columns that tick a network each


def choose_columns(columns: Sequence[Column], answers: Mapping[str, str], handles: Collection[str]) -> Chosen:
    """`answers` has the header for a field, or an empty one for none. `handles` are the reader's accounts."""

    def names_account(cell: object) -> bool:
        return is_account(cell) or str(cell).strip().casefold() in handles

    chosen = {field: _answered(columns, name) for field, name in answers.items()}
    free = [it for it in columns if not any(it in some for some in chosen.values())]
    for field, found in _by_header(free, chosen, names_account):
        if found:
            chosen.setdefault(field, found if field in (*_REPEATED, "switch") else found[:1])
    names = [column.name for column in columns if column.meaning.role != "own"]
    if not chosen.get("text"):
        raise PlanColumnsError("No column was recognised for the text. Say which it is.", ["text"], names)
    for column in (it for field, some in chosen.items() for it in some if field not in _REPEATED):
        if sum(other.name == column.name and bool(other.cells) for other in columns) > 1:
            raise InvalidInputError(f"Two columns are headed '{column.name}'. Rename or remove one.")
    unread = [
        it for it in free if it.cells and it.meaning.role not in UNREAD and not any(it in c for c in chosen.values())
    ]
    doubts = {may: it for it in reversed(unread) if (may := _doubt(it, chosen, names_account)) and may not in answers}
    if doubts:
        asked = (f"Is {shown(column.name)} {_SUBJECTS[field]}?" for field, column in doubts.items())
        raise PlanColumnsError(f"{' '.join(asked)} Say which column is, or that none is.", list(doubts), names)
    return {field: some for field, some in chosen.items() if some}


def _answered(columns: Sequence[Column], name: str) -> list[Column]:
    """In a file without a header, one of its first cells names a column too."""
    if not (wanted := name.strip().casefold()):
        return []
    named = [it for it in columns if it.name.casefold() == wanted]
    named = named or [it for it in columns if wanted in (as_shown(cell).strip().casefold() for cell in it.cells[:3])]
    if not named:
        raise InvalidInputError(f"No column is headed '{name}'. Check its spelling.")
    return named[:1]


def _by_header(free: Sequence[Column], chosen: Chosen, names_account: Test) -> Iterator[tuple[str, list[Column]]]:
    """Each field with the columns that could hold it, the likeliest first."""

    def headed(role: str) -> list[Column]:
        return sorted((it for it in free if it.meaning.role == role), key=lambda it: not it.cells)

    yield "text", _texts(headed("text"))
    times = sorted(headed("when"), key=lambda it: -it.meaning.sureness)
    if chosen.get("created_at") != []:
        yield from ((unit, [it for it in times if it.unit == unit]) for unit in ("created_at", "weekday"))
    dates = chosen.get("created_at", [])
    clocks = [it for it in times if it not in dates and any(each.clock is not None for each in it.times)]
    yield "clock", [it for it in clocks if it.unit == "clock" or (it.meaning.names_clock and it.meaning.sureness)]
    yield from _parts(headed, chosen)
    for bound in ("earliest", "latest"):
        yield bound, [it for it in headed(bound) if it.times or bound in it.meaning.words]
    accounts = [it for it in headed("author") if it.meaning.names_account or any(map(names_account, it.cells))]
    yield "author", sorted(accounts, key=lambda it: (not it.holds(names_account), not it.meaning.names_account))
    yield "network", headed("network") or [it for it in headed("") if it.holds(_names_networks)]
    yield "switch", [it for it in headed("switch") if not it.cells or it.holds(lambda cell: ticked(cell) is not None)]
    yield "has_media", headed("has_media") or headed("asset")
    yield "type", sorted(headed("type"), key=lambda it: not any(map(mark_in, it.cells)))
    yield from ((role, headed(role)) for role in ("time_zone", "urls", *FLAGS))


def _parts(headed: Callable[[str], list[Column]], chosen: Chosen) -> Iterator[tuple[str, list[Column]]]:
    """Columns that complete a date or a time, as in Month beside a Day of 4, or AM/PM beside a Time."""
    days = [
        it for it in headed("when") if "day" in it.meaning.words and it.holds(lambda day: as_shown(day).isdecimal())
    ]
    if "created_at" not in chosen and days and headed("month"):
        yield from (("created_at", days), ("month", headed("month")), ("year", headed("year")))
    if "weekday" in chosen and not chosen.get("created_at"):
        yield "week", headed("week")
    if chosen.get("clock"):
        yield "minute", headed("minute")
        yield "half_day", [it for it in headed("") if it.holds(lambda cell: plain(cell) in ("am", "pm"))]


def _texts(headed: list[Column]) -> list[Column]:
    """A column of numbers or titles may be headed Post, with the wording beside it under Copy."""
    worded = [it for it in headed if it.holds(is_wording) or (plain(it.name) == "text" and it.cells)]
    longest = max((it.length for it in worded), default=0)
    full = [it for it in worded if 2 * it.length > longest or plain(it.name) == "text"]
    surest = fields_of(tuple(it.name for it in full), ()).get("text", 0)
    return full[surest:]


def _names_networks(cell: object) -> bool:
    return ticked(cell) is None and networks_in(str(cell)).only_networks


def _doubt(column: Column, chosen: Chosen, names_account: Test) -> str | None:
    """The field that an unread column may hold, where going without would score the rows wrongly."""
    role, words = column.meaning.role, column.meaning.words
    if role == "when" and column.meaning.names_time and not column.holds(any_reading):
        return _lacking("clock" if column.meaning.names_clock else "created_at", chosen)
    if role != "when" and column.holds(looks_like_time):
        return _lacking("clock" if column.unit == "clock" else "created_at", chosen)
    if role == "" and "author" not in chosen and column.holds(names_account):
        return "author"
    if role == "" and any(mark_in(cell) in ("is_reply", "continues_thread") for cell in column.cells):
        return "type"
    if role == "" and words & {"reply", "replying", "antwort", "thread"} and words.isdisjoint(_SETTINGS):
        marks = not all(ticked(cell) is False for cell in column.cells)
        field = "continues_thread" if "thread" in words else "is_reply"
        return field if marks and field not in chosen else None
    return None


def _lacking(field: str, chosen: Chosen) -> str | None:
    timed = [it for name in ("created_at", "weekday", "clock") for it in chosen.get(name, []) if it.meaning.sureness]
    if field == "clock":
        return None if "clock" in chosen or any(each.clock is not None for it in timed for each in it.times) else field
    return None if any(it.unit != "clock" for it in timed) else field
