"""Columns that look like a time, an account or a mark of replies, and that nothing explains. Each is a question."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from draftcast.history.files.cells import plain
from draftcast.history.files.marks import is_marked, reference, types_in
from draftcast.history.files.sheets import Row
from draftcast.history.handles import author_at, post_id_at
from draftcast.history.questions import ColumnsError
from draftcast.history.times import date_order, parse_time
from draftcast.history.values import is_unknown, parse_flag, parse_text
from draftcast.posts import Post

_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])|[\W_]+")
_CLOCK = re.compile(r"\d{1,2}(?::\d\d(?::\d\d)?|h\d\d| ?(?=[ap]))(?: ?[ap]\.?m\.?)?(?: \w{2,4})?", re.IGNORECASE)
_TIME_WORDS = re.compile(r"\b(?:time|hour|hr|stunde|uhr|heure|horaire|horario|tijd|uur|ora)\b")
_ZONE_WORDS = re.compile(r"\b(?:local|utc|gmt|[ecmp][sd]?t|cest|jst|ist|bst)\b")
_OTHER_TIMES = re.compile(
    r"updat|edit|modif|index|retriev|scrap|collect|fetch|export|import|extract|crawl|insert|download|access|saved|sync|"
    r"join|until|expir|delet|last|duration|length|watch|user|author|account|profile|quot|retweet|repost|reblog|"
    r"reply|parent|root|poll|embed|media|card|metadata|report|period|week|month"
)
_ACCOUNT_WORDS = re.compile(
    r"\b(?:account|handle|user ?name|screen ?name|user|author|profile|brand|page|poster|posted by|from|konto|compte|"
    r"cuenta|conta|autor|auteur|usuario|benutzer|nutzer)(?: name| handle)?$"
)
_OTHER_PEOPLE = re.compile(r"mention|tag|repl|parent|root|quot|retweet|repost|\brt\b|\bto\b|embed|media|card|landing")
_HANDLE = re.compile(r"@[\w.-]+(?:@[\w.-]+)?|[\w-]+\.bsky\.social")
_MARK_WORDS = {
    "reply_to": re.compile(
        r"\b(?:repl(?:y|ied|ying)|parent|thread|response|answer|antwort|réponse|respuesta|resposta)"
    ),
    "repost_of": re.compile(r"\b(?:rt|(?:retweet|repost|reblog|reskeet)(?:ed)?)\b"),
}
_FIGURE_WORDS = re.compile(r"count|total|\bnum|rate|promoted|paid|per\b|setting|rule|allow|disabl|mute|gate|by me|time")
_FIGURE = re.compile(r"[\d.,]{1,8}[km%]?", re.IGNORECASE)
_FLAG_OF = {"reply_to": "is_reply", "repost_of": "is_repost"}
_MEANINGS = {
    "created_at": "may be when each post went out",
    "clock": "may hold the time of day",
    "author": "may say whose each post is",
    "reply_to": "may mark replies",
    "repost_of": "may mark reposts",
    "type": "may tell replies and reposts from other posts",
    "permalink": "may hold each post's own address, rather than an earlier post that it links to",
}
_SAFE_IN_A_SHELL = re.compile(r"[\w .?/()#-]*")
_SAME_MOMENT = timedelta(minutes=15)


class Doubt(NamedTuple):
    field: str
    header: str
    otherwise: str = ""  # the header that the field would have if this is not it

    def __str__(self) -> str:
        return f"The column {self.header[:60]!r} {_MEANINGS[self.field]}."

    @property
    def options(self) -> str:
        """A header that a shell would act on is left for the person to type."""
        yes, no = (name if _SAFE_IN_A_SHELL.fullmatch(name) else "HEADER" for name in (self.header, self.otherwise))
        return f'--column "{self.field}={yes}" or, if not, --column "{self.field}={no}"'


class UnclearColumnsError(ColumnsError):
    def __init__(self, doubts: Sequence[Doubt], listing: str) -> None:
        options = "; and ".join(doubt.options for doubt in doubts)
        super().__init__(
            f"{' '.join(map(str, doubts))} Say whether that is so. {listing}", command_line=f"Add {options}."
        )
        self.question = {
            "doubts": list(map(str, doubts)),
            "yes": [parse_text(f"{doubt.field}={doubt.header}") for doubt in doubts],
            "no": [parse_text(f"{doubt.field}={doubt.otherwise}") for doubt in doubts],
        }


class Unexplained:
    """The columns that no field reads, in some rows that come with the posts that they were read as."""

    def __init__(self, names: Sequence[str], places: Sequence[int], sample: Sequence[tuple[Row, Post]]) -> None:
        self._columns = [(names[at], _words(names[at]), at) for at in places]
        self._sample = sample

    def _cells(self, at: int) -> list[tuple[object, Post]]:
        return [(row[at], post) for row, post in self._sample if at < len(row) and not is_unknown(row[at])]

    def _first(self, seems: Callable[[str, list[tuple[object, Post]]], bool], unless: re.Pattern[str]) -> str | None:
        columns = (column for column in self._columns if column[0] and not unless.search(column[1]))
        return next((name for name, words, at in columns if (cells := self._cells(at)) and seems(words, cells)), None)

    def times(self, current: str, *, has_clock: bool) -> Iterator[Doubt]:
        def is_clock(words: str, cells: list[tuple[object, Post]]) -> bool:
            hours = bool(_TIME_WORDS.search(words))
            return _mostly([_is_clock(cell) or (hours and _is_hour(cell)) for cell, _ in cells])

        def is_another_time(words: str, cells: list[tuple[object, Post]]) -> bool:
            if has_clock and _ZONE_WORDS.search(words):  # the same moment, on another clock
                return False
            if 2 * len(cells) < len(self._sample):  # of something that only some posts have
                return False
            moments = [(_moment(cell), post.created_at) for cell, post in cells[:50]]
            differing = (_differs(moment, read) for moment, read in moments if moment)
            return _mostly([moment is not None for moment, _ in moments]) and any(differing)

        if not has_clock and (name := self._first(is_clock, _OTHER_TIMES)):
            yield Doubt("clock", name)
        elif name := self._first(is_another_time, _OTHER_TIMES):
            yield Doubt("created_at", name, current)

    def accounts(self) -> Iterator[Doubt]:
        def names_accounts(words: str, cells: list[tuple[object, Post]]) -> bool:
            names = defaultdict[str, set[str]](set)  # one account may go by another name on each network
            for cell, post in cells:
                if not post.is_repost and post.author:
                    names[post.author.network].add(str(cell).strip().casefold())
            everyone = set[str]().union(*names.values())
            if len(cells) == len(self._sample) and everyone and all(map(_is_handle, everyone)):
                return any(post.author and post.author.handle not in str(cell).casefold() for cell, post in cells)
            named = bool(_ACCOUNT_WORDS.search(words)) and any(any(map(str.isalpha, name)) for name in everyone)
            return named and any(len(each) > 1 for each in names.values())

        if name := self._first(names_accounts, _OTHER_PEOPLE):
            yield Doubt("author", name)

    def marks(self, field: str) -> Iterator[Doubt]:
        ids = {post.id for _, post in self._sample if post.id}

        def is_mark(words: str, cells: list[tuple[object, Post]]) -> bool:
            marked = [(cell, post) for cell, post in cells if is_marked(cell)]
            if _MARK_WORDS[field].search(words):
                return bool(marked) and all(_is_flag_or_reference(cell) for cell, _ in marked)
            others = (cell for cell, post in marked if reference(cell) != post.id and "/" not in str(cell))
            return field == "reply_to" and any(reference(cell) in ids for cell in others)

        def is_type(_: str, cells: list[tuple[object, Post]]) -> bool:
            values = {str(cell)[:40] for cell, _ in cells}
            labels = (value for value in values if len(value.split()) <= 2 and "/" not in value)
            return len(values) <= 12 and _FLAG_OF[field] in types_in(labels)

        if name := self._first(is_type, _FIGURE_WORDS):
            yield Doubt("type", name)
        elif name := self._first(is_mark, _FIGURE_WORDS):
            yield Doubt(field, name)


def looks_like_a_mark(header: str) -> bool:
    """Whether its words alone suggest a mark of replies or reposts."""
    words = _words(header)
    return any(pattern.search(words) for pattern in _MARK_WORDS.values()) and not _FIGURE_WORDS.search(words)


def looks_like_an_account(header: str) -> bool:
    return bool(_ACCOUNT_WORDS.search(_words(header)))


def _words(header: str) -> str:
    return _WORD_START.sub(" ", header).casefold().strip()


def _mostly(answers: Sequence[bool]) -> bool:
    return sum(answers) > 0.8 * len(answers)


def _is_clock(cell: object) -> bool:
    return isinstance(cell, time) or bool(_CLOCK.fullmatch(str(cell).strip()))


def _is_hour(cell: object) -> bool:
    return reference(cell).isdecimal() and len(reference(cell)) < 3 and int(reference(cell)) < 24


def _moment(cell: object) -> datetime | None:
    """A bare number is not taken for a time."""
    if isinstance(cell, date) or (isinstance(cell, str) and re.search(r"\d{4}|\d/\d", cell) and len(cell) > 7):
        with suppress(ValueError):
            if not plain(cell).isdecimal() or re.search(r"\d[-/.:]\d+[-/.: ]", str(cell)):
                return parse_time(cell, order=date_order(cell) or "day-first")
    return None


def _differs(other: datetime, read: datetime) -> bool:
    """Unlike the same moment, or its date alone, with the day first or the month."""
    readings = [other]
    with suppress(ValueError):
        readings.append(other.replace(day=other.month, month=other.day))
    if other.time() == time():
        return all(abs(each + timedelta(hours=12) - read) > timedelta(hours=26) for each in readings)
    return all(abs(each - read) > _SAME_MOMENT for each in readings)


def _is_handle(name: str) -> bool:
    return bool(_HANDLE.fullmatch(name)) or (author_at(name) is not None and post_id_at(name) is None)


def _is_flag_or_reference(cell: object) -> bool:
    """Unlike a count, or a sentence."""
    with suppress(ValueError):
        return parse_flag(cell) is not None
    written = reference(cell)
    return written.startswith(("{", "[")) or not (" " in written or _FIGURE.fullmatch(written))
