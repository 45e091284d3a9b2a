"""One row of a table as a post, read by the conventions that the whole table shows."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta, tzinfo
from functools import lru_cache
from typing import Any

from draftcast.errors import DraftcastError, InvalidInputError
from draftcast.history.files.cells import cell_text, names_other_network, on_other_network, plain
from draftcast.history.files.columns import GATHERED, Header
from draftcast.history.files.doubts import Doubt, Unexplained
from draftcast.history.files.link_column import VAGUE_HEADERS, LinkSurvey
from draftcast.history.files.marks import Marks, account_id, handle_in, is_marked, is_rounded, reference
from draftcast.history.files.options import ReadOptions
from draftcast.history.files.records import own_post
from draftcast.history.files.sheets import Row
from draftcast.history.files.texts import Texts, unquoted
from draftcast.history.files.usual_names import VAGUE_AUTHORS
from draftcast.history.findings import NOT_A_POST, PRIVATE, LeftOut
from draftcast.history.handles import author_at, is_post_id, names_network, parse_author, post_id_at
from draftcast.history.networks.mastodon import text_and_links
from draftcast.history.questions import AmbiguousDatesError, AuthorNeededError
from draftcast.history.times import (
    AmbiguousDateError,
    DateOrder,
    date_order,
    parse_time,
    with_time_of_day,
    x_id_time,
    zone_in,
)
from draftcast.history.values import is_unknown, shown
from draftcast.posts import COUNTS, STORED_COUNTS, Author, Post

_TOTALS = frozenset("total totals grandtotal sum summe gesamt average avg mean moyenne totaal 合計".split())
_NETWORKS = {"x": "x", "twitter": "x", "xtwitter": "x", "twitterx": "x", "bluesky": "bluesky", "mastodon": "mastodon"}
_MARK_OF = {"is_reply": "reply_to", "is_repost": "repost_of", "is_quote": "quote_of", "has_media": "media"}
_ZONE_NAME = re.compile(r"(?<=\d) [^\d]+$")
_SAMPLE = 1000  # rows, at most, in which to look for doubts
_ORDERS: tuple[DateOrder, ...] = ("day-first", "month-first")
_SECOND = timedelta(seconds=1)
_ID_AGREES = timedelta(hours=39)  # a day, and the farthest time zone


class _Watched(tzinfo):
    """UTC, remembering whether any time needed it."""

    used = False

    def utcoffset(self, _: datetime | None) -> timedelta:
        self.used = True
        return timedelta(0)

    def dst(self, _: datetime | None) -> None:
        return None

    def tzname(self, _: datetime | None) -> str:
        return "UTC"


class RowReader:
    """It goes through all the rows first. `typed` is for JSON, which has no footnotes, escapes or rounded ids."""

    def __init__(self, header: Header, options: ReadOptions, rows: Iterable[Row], *, typed: bool = False) -> None:
        self._header, self._chosen, self._given, self._typed = header, options.columns, options.author, typed
        self._places, self._width = dict(header.places), len(header.names)
        self._network = header.layout.network if header.layout else None
        if "created_at" not in self._places:
            self._places["created_at"] = self._places.pop("clock")
        for flag, mark in _MARK_OF.items():  # a column that someone names for a flag may hold ids or addresses
            if flag in self._chosen and flag in self._places and mark not in self._chosen:
                self._places[mark] = self._places.pop(flag)
        self._assumed = _Watched()
        self._zone = options.zone or zone_in(f"{self._name('created_at')} {self._name('clock')}") or self._assumed
        self._order, self._now = options.date_order, datetime.now(UTC)
        self._padded: set[str] = set()  # counts written as 12.000
        self._notes: dict[str, None] = {}
        self._sample: list[Row] = []  # spread over the whole table
        self._set_aside: list[int] = []
        self._marks = Marks(self._places)
        self._escaped = not typed and header.layout is not None and header.layout.escaped
        self._texts = Texts(escaped=False if typed else self._escaped or None)
        self._links = LinkSurvey(
            vague=plain(self._name("permalink")) in VAGUE_HEADERS and "permalink" not in self._chosen
        )
        self._settle_columns()
        self._survey(rows)

    def _name(self, field: str) -> str:
        return self._header.names[self._places[field]] if field in self._places else ""

    def _settle_columns(self) -> None:
        more = self._header.more_places
        self._single = [(field, at) for field, at in self._places.items() if field not in GATHERED]
        self._spare = [(field, at) for field, _ in self._single for at in more.get(field, ())]
        self._gathered = [
            (field, (at, *more.get(field, ()))) for field, at in self._places.items() if field in GATHERED
        ]

    def _survey(self, rows: Iterable[Row]) -> None:
        orders: set[DateOrder | None] = set()
        names: set[str] = set()
        padded: set[str] = set() if self._typed else {name for name in self._places if name in STORED_COUNTS}
        seen, stride = 0, 1
        for row in rows:
            if not seen % stride:
                self._sample.append(row)
                if len(self._sample) > _SAMPLE:
                    self._sample, stride = self._sample[::2], 2 * stride
            seen, cells = seen + 1, self._cells(row)
            if "text" in cells:
                self._texts.see(cells["text"])
            self._marks.see(cells)
            orders.add(date_order(cells.get("created_at")))
            names.add(str(cells.get("author", "")))
            if padded:
                padded = {name for name in padded if str(cells.get(name, ".000")).endswith((".000", ",000"))}
            if "/" in (link := str(cells.get("permalink", "")).strip()):
                text, row_id = cell_text(cells.get("text", "")), reference(cells.get("id", ""))
                self._links.see(link, text, row_id, self._said_author(cells), self._possible_times(cells))
        if seen and not self._texts.seen and not self._typed:
            raise InvalidInputError("The column for the text is empty. Export the posts again with their text.")
        orders.discard(None)
        if len(orders) > 1 and not self._order:
            raise InvalidInputError("Some dates have the day first and others the month. Write them as 2024-03-31.")
        self._order, self._padded = self._order or next(iter(orders), None), padded if seen > 3 else set()
        if "permalink" in self._places and not self._links.are_permalinks:  # they are what the posts link to
            self._places.setdefault("urls", self._places.pop("permalink"))
        if "author" in self._places and self._yields_to_given(names):
            self._set_aside.append(self._places.pop("author"))
        self._settle_columns()

    def _yields_to_given(self, names: Collection[str]) -> bool:
        """A column of colleagues or display names does."""
        if not self._given or "author" in self._chosen:
            return False
        vague = plain(self._name("author")) in VAGUE_AUTHORS or any(" " in name.strip() for name in names)
        return vague and not any(names_network(name) or name[:1] == "@" or self._is_given(name) for name in names)

    def doubts(self) -> list[Doubt]:
        """Those that would change what is stored, and that no option has answered."""
        sample = [(row, post) for row in self._sample if (post := self._tried(row))]
        columns = Unexplained(self._header.names, [*self._set_aside, *self._header.unknown], sample)
        found = [Doubt("permalink", self._name("permalink"))] if self._links.is_unclear else []
        untimed = [row for row, post in sample if not _is_timed_by_id(post)]
        if untimed and self._chosen.keys().isdisjoint(("created_at", "clock")):
            has_clock = any(map(_has_clock, map(self._cells, untimed)))
            found += columns.times(self._name("created_at"), has_clock=has_clock)
        if "author" not in self._places and not self._links.name_authors:
            found += columns.accounts()
            if len({account_id(self._cells(row)) for row, post in sample if not post.is_repost} - {""}) > 1:
                found.append(Doubt("author", self._name("author_id") or self._name("permalink")))
        for flag in ("is_reply", "is_repost"):
            if not self._marks.has(flag) and flag not in self._chosen:
                found += columns.marks(_MARK_OF[flag])
        return list({doubt.field: doubt for doubt in reversed(found) if doubt.field not in self._chosen}.values())[::-1]

    def _tried(self, row: Row) -> Post | None:
        with suppress(DraftcastError):
            return post if isinstance(post := self.read(row), Post) else None
        return None

    def notes(self) -> list[str]:
        unreadable = ["some text had bytes that are no letters, and those were dropped."] * self._texts.unreadable
        return [*self._notes, *unreadable]

    def _said_author(self, cells: dict[str, Any]) -> Author | None:
        with suppress(InvalidInputError):
            return parse_author(str(cells["author"])) if "author" in cells else self._given
        return self._given

    def _possible_times(self, cells: dict[str, Any]) -> Iterator[datetime | None]:
        """Before the table's zone and order of dates are known."""
        for order in _ORDERS:
            with suppress(ValueError):
                yield parse_time(_written_time(cells), UTC, order)

    def _is_given(self, name: str) -> bool:
        """By its handle, or by that without its host."""
        handle, name = self._given.handle if self._given else "", name.strip().lower().removeprefix("@")
        return bool(name) and (name == handle or handle.startswith((f"{name}.", f"{name}@")))

    def _cells(self, row: Row) -> dict[str, Any]:
        size = len(row)
        cells = {field: cell for field, at in self._single if at < size and (cell := row[at]) != ""}
        for field, at in self._spare:
            if at < size and is_unknown(cells.get(field)) and row[at] != "":
                cells[field] = row[at]
        for field, places in self._gathered:
            if filled := [cell for at in places if at < size and not is_unknown(cell := row[at])]:
                cells[field] = filled
        if "author" in cells:
            cells["author"] = handle_in(cells["author"])
        if self._escaped:
            cells |= {name: unquoted(cell) for name, cell in cells.items() if name != "text"}
        return cells

    def read(self, row: Row) -> Post | LeftOut:
        cells = self._cells(row)
        link = str(cells.get("permalink", "")).strip()
        if (not self._typed and self._is_aside(row, cells)) or link.endswith("/status/undefined"):
            return LeftOut(NOT_A_POST)
        if len(row) > self._width and any(str(cell).strip() for cell in row[self._width :]):
            raise InvalidInputError("It has more cells than the header. Put quotation marks around text with commas.")
        said = plain(cells["network"]) if "network" in cells else ""
        if (said and names_other_network(said)) or (link and said not in _NETWORKS and on_other_network(link)):
            return LeftOut("from another network")
        if "protected" in cells and is_marked(cells["protected"]):
            return LeftOut(PRIVATE)
        network = _NETWORKS.get(said, self._network)
        author = self._author(cells, link, network)
        if network not in (None, author.network):
            return LeftOut("from another network")
        post_id = self._id(cells.get("id"), link, author)
        created_at = self._time(cells, x_id_time(post_id) if post_id and author.network == "x" else None)
        if created_at is None or (created_at > self._now and not any(cells.get(name) for name in COUNTS)):
            return LeftOut("not posted yet, or without a time")
        text = self._texts.read(cells.get("text", ""), author.network)
        if author.network == "mastodon" and str(cells.get("text")).startswith("<p>"):  # as its API gives a status
            text, links = text_and_links(cells["text"], author)
            cells.setdefault("urls", links)
        record = cells | self._marks.read(cells, author, post_id, text)
        for name in self._padded.intersection(cells):
            record[name] = str(cells[name])[:-4]
        if (author.network == "bluesky" or "reposted_by" in cells) and is_marked(record.get("is_repost")):
            if self._marks.is_only_reposted(cells) and author != self._given:
                return LeftOut("a repost that does not say by whom")
            post_id = link if link.startswith("at://") else post_id and f"repost-{post_id}"  # not the reposted post's
        record.update(text=text, id=post_id, created_at=created_at, author=None)
        return own_post(record, author)

    def _is_aside(self, row: Row, cells: dict[str, Any]) -> bool:
        """A footnote, or a row of totals."""
        if len(row) - row.count("") == 1:
            return True
        if "text" in cells and any(map(str.isdigit, str(cells.get("created_at", "")))):
            return False
        return any(plain(cell) in _TOTALS for cell in row)

    def _author(self, cells: dict[str, Any], link: str, network: str | None) -> Author:
        reposter = next(filter(is_marked, cells["reposted_by"]), "") if "reposted_by" in cells else ""
        name = str(reposter or cells.get("author", "")).strip()
        if link and not reposter and (author := author_at(link)):
            if not author.handle.startswith("did:") or not (name or self._given):
                return author
            network = author.network
        if self._given and (not name or (self._is_given(name) and network in (None, self._given.network))):
            return self._given
        if not name:
            raise AuthorNeededError("The file does not say whose posts these are. Name the author.")
        try:
            return parse_author(f"{network}:{name}" if network and not names_network(name) else name)
        except InvalidInputError as problem:
            raise AuthorNeededError(str(problem)) from None

    def _id(self, cell: object, link: str, author: Author) -> str | None:
        """Spreadsheets keep 15 digits of a number, and leave links alone."""
        if (linked := post_id_at(link) if link else None) and is_post_id(author.network, linked):
            return linked
        written = reference(cell) if cell is not None else ""
        if is_post_id(author.network, written) and not is_rounded(cell):
            return written
        if self._typed and isinstance(cell, str | int):
            return str(cell)
        if not is_unknown(cell):
            self._notes["some ids are rounded or not the network's own, so those posts go by time and text."] = None
        return None

    def _time(self, cells: dict[str, Any], id_time: datetime | None) -> datetime | None:
        value = _written_time(cells)
        if value is None:
            return id_time
        if id_time and (moment := self._agreeing(value, id_time)):
            return moment
        zone = _zone_named(str(cells["zone"])) if "zone" in cells else None
        self._assumed.used = False
        try:
            moment = parse_time(value, zone or self._zone, self._order)
        except AmbiguousDateError as problem:
            raise AmbiguousDatesError(f"The time {problem}") from None
        except ValueError as problem:
            raise InvalidInputError(f"The time {problem}. Mend it, or say which other column holds it.") from None
        if self._assumed.used:
            if not is_unknown(cells.get("zone")):
                raise InvalidInputError(
                    f"The time zone {shown(cells['zone'])} is not understood. Give the file's, such as Europe/Paris.",
                    command_line="Add --time-zone ZONE.",
                )
            self._notes["its times name no zone, so they were read as UTC."] = None
        return moment

    def _agreeing(self, value: object, id_time: datetime) -> datetime | None:
        """An id on about the same day settles the zone, even one whose name is not understood."""
        for order in (self._order,) if self._order else _ORDERS:
            try:
                written = parse_time(value, UTC, order)
            except ValueError:
                try:
                    written = parse_time(_ZONE_NAME.sub("", str(value)[:200]), UTC, order)
                except ValueError:
                    continue
            if written and (gap := abs(written - id_time)) < _ID_AGREES:
                return written if gap <= _SECOND else id_time
        return None


def _written_time(cells: dict[str, Any]) -> object:
    if (clock := cells.get("clock")) is None:
        return cells.get("created_at")
    if len(hour := cell_text(clock).strip()) < 3 and hour.isdecimal():
        clock = f"{hour}:00"
    return with_time_of_day(cells.get("created_at"), clock)


def _has_clock(cells: dict[str, Any]) -> bool:
    with suppress(ValueError):
        moment = parse_time(value := _written_time(cells), UTC, date_order(value) or "day-first")
        return moment is not None and moment.time() != time()
    return False


@lru_cache(maxsize=256)
def _zone_named(name: str) -> tzinfo | None:
    return zone_in(f"UTC{name}" if name.startswith(("+", "-")) else name[:100])


def _is_timed_by_id(post: Post) -> bool:
    id_time = x_id_time(post.id or "")
    return id_time is not None and abs(id_time - post.created_at) <= _SECOND
