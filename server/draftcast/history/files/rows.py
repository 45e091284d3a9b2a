"""One row of a table as a post, read by the conventions that the whole table shows."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any

from draftcast.errors import InvalidInputError
from draftcast.history.files.cells import cell_text, links_in, names_other_network, on_other_network, plain
from draftcast.history.files.columns import Header
from draftcast.history.files.link_column import VAGUE_HEADERS, LinkSurvey
from draftcast.history.files.options import ReadOptions
from draftcast.history.files.records import own_post
from draftcast.history.files.sheets import Row
from draftcast.history.findings import NOT_A_POST, LeftOut
from draftcast.history.handles import author_at, is_post_id, names_network, parse_author, post_id_at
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
from draftcast.history.values import is_unknown
from draftcast.posts import COUNTS, Author, Post
from draftcast.text.escapes import unescape

_TOTALS = frozenset("total totals grandtotal sum summe gesamt average avg mean moyenne totaal 合計".split())
_NETWORKS = {"x": "x", "twitter": "x", "xtwitter": "x", "twitterx": "x", "bluesky": "bluesky", "mastodon": "mastodon"}
_TYPES = dict.fromkeys(("retweet", "repost", "boost", "reblog"), "is_repost") | {"reply": "is_reply"}
_TYPES |= dict.fromkeys(("quote", "quotetweet"), "is_quote") | dict.fromkeys(("photo", "image", "video"), "has_media")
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
    def __init__(self, header: Header, options: ReadOptions, rows: Iterable[Row]) -> None:
        self._places, self._width, self._given = dict(header.places), len(header.names), options.author
        if "created_at" not in self._places:
            self._places["created_at"] = self._places.pop("clock")
        times = " ".join(header.names[self._places[name]] for name in ("created_at", "clock") if name in self._places)
        self._assumed = _Watched()
        self._zone = options.zone or zone_in(times) or self._assumed
        self._order, self._now = options.date_order, datetime.now(UTC)
        self._padded: set[str] = set()  # counts written as 12.000
        self.notes: dict[str, None] = {}
        link = plain(header.names[self._places["permalink"]]) if "permalink" in self._places else ""
        self._survey(rows, vague_links=link in VAGUE_HEADERS and "permalink" not in options.columns)

    def _survey(self, rows: Iterable[Row], *, vague_links: bool) -> None:
        orders: set[DateOrder | None] = set()
        names: set[str] = set()
        padded: set[str] = {name for name in self._places if name in COUNTS}
        seen, links, has_text = 0, LinkSurvey(vague=vague_links), False
        for cells in map(self._cells, rows):
            seen, has_text = seen + 1, has_text or "text" in cells
            orders.add(date_order(cells.get("created_at")))
            names.add(str(cells.get("author", "")))
            if padded:
                padded = {name for name in padded if str(cells.get(name, ".000")).endswith((".000", ",000"))}
            if "/" in (link := str(cells.get("permalink", "")).strip()):
                text, row_id = (cell_text(cells.get(name, "")) for name in ("text", "id"))
                links.see(link, text, row_id, self._said_author(cells), self._possible_times(cells))
        if seen and not has_text:
            raise InvalidInputError("The column for the text is empty. Export the posts again with their text.")
        orders.discard(None)
        if len(orders) > 1 and not self._order:
            raise InvalidInputError("Some dates have the day first and others the month. Write them as 2024-03-31.")
        self._order, self._padded = self._order or next(iter(orders), None), padded if seen > 3 else set()
        if "permalink" in self._places and not links.are_permalinks:  # they are what the posts link to
            self._places.setdefault("urls", self._places.pop("permalink"))
        # Such a column may name a colleague or a display name, so it yields to an author that was given.
        if self._given and not any(names_network(name) or name[:1] == "@" or self._is_given(name) for name in names):
            self._places.pop("author", None)

    def _said_author(self, cells: dict[str, Any]) -> Author | None:
        with suppress(InvalidInputError):
            return parse_author(str(cells["author"])) if "author" in cells else self._given
        return self._given

    def _possible_times(self, cells: dict[str, Any]) -> Iterator[datetime | None]:
        """Before the table's zone and order of dates are known."""
        for order in _ORDERS:
            with suppress(ValueError):
                yield parse_time(with_time_of_day(cells.get("created_at"), cells.get("clock")), UTC, order)

    def _is_given(self, name: str) -> bool:
        return self._given is not None and name.strip().lower() == self._given.handle

    def _cells(self, row: Row) -> dict[str, Any]:
        return {field: row[at] for field, at in self._places.items() if at < len(row) and row[at] != ""}

    def read(self, row: Row) -> Post | LeftOut:
        cells = self._cells(row)
        link = str(cells.get("permalink", "")).strip()
        if self._is_aside(row, cells) or link.endswith("/status/undefined"):
            return LeftOut(NOT_A_POST)
        if len(row) > self._width and any(str(cell).strip() for cell in row[self._width :]):
            raise InvalidInputError("It has more cells than the header. Put quotation marks around text with commas.")
        network = plain(cells["network"]) if "network" in cells else ""
        if names_other_network(network) or (network not in _NETWORKS and on_other_network(link)):
            return LeftOut("from another network")
        author = self._author(cells, link, _NETWORKS.get(network))
        if _NETWORKS.get(network, author.network) != author.network:
            return LeftOut("from another network")
        post_id = self._id(cells.get("id"), link, author)
        created_at = self._time(cells, x_id_time(post_id) if post_id and author.network == "x" else None)
        if created_at is None or (created_at > self._now and not any(cells.get(name) for name in COUNTS)):
            return LeftOut("not posted yet, or without a time")
        return own_post(cells | self._content(cells, author) | {"id": post_id, "created_at": created_at}, author)

    def _is_aside(self, row: Row, cells: dict[str, Any]) -> bool:
        """A footnote, or a row of totals."""
        if len(row) - row.count("") == 1:
            return True
        if "text" in cells and any(map(str.isdigit, str(cells.get("created_at", "")))):
            return False
        return any(plain(cell) in _TOTALS for cell in row)

    def _author(self, cells: dict[str, Any], link: str, network: str | None) -> Author:
        name = str(cells.pop("author", "")).strip()
        if author := author_at(link) if link else None:
            return self._given if self._given and author.handle.startswith("did:") else author
        if name:
            try:
                return parse_author(f"{network}:{name}" if network and not names_network(name) else name)
            except InvalidInputError as problem:
                raise AuthorNeededError(str(problem)) from None
        if self._given is None:
            raise AuthorNeededError("The table does not say whose posts these are. Name the author.")
        return self._given

    def _id(self, cell: object, link: str, author: Author) -> str | None:
        """Spreadsheets keep 15 digits of a number, and leave links alone."""
        if (linked := post_id_at(link) if link else None) and is_post_id(author.network, linked):
            return linked
        written = cell_text(cell).strip(" '=\"") if cell is not None else ""
        written = post_id_at(written) or written if "/" in written else written
        rounded = len(written) > 15 and (isinstance(cell, float) or (len(written) > 17 and not written[15:].strip("0")))
        if is_post_id(author.network, written) and not rounded:
            return written
        if not is_unknown(cell):
            self.notes["some ids are rounded or not the network's own, so those posts go by time and text."] = None
        return None

    def _time(self, cells: dict[str, Any], id_time: datetime | None) -> datetime | None:
        value = with_time_of_day(cells.get("created_at"), cells.get("clock"))
        if value is None:
            return id_time
        for order in ((self._order,) if self._order else _ORDERS) if id_time else ():
            try:
                written = parse_time(value, UTC, order)
            except ValueError:
                continue
            if written and id_time and (gap := abs(written - id_time)) < _ID_AGREES:
                return written if gap <= _SECOND else id_time
        try:
            moment = parse_time(value, self._zone, self._order)
        except AmbiguousDateError as problem:
            raise AmbiguousDatesError(f"The time {problem}") from None
        except ValueError as problem:
            raise InvalidInputError(f"The time {problem}. Mend it, or say which other column holds it.") from None
        if self._assumed.used:
            self.notes["its times name no zone, so they were read as UTC."] = None
        return moment

    def _content(self, cells: dict[str, Any], author: Author) -> dict[str, Any]:
        text = cell_text(cells.get("text", "")).strip()
        content: dict[str, Any] = {"text": unescape(text) if author.network == "x" else text}
        content |= {name: str(cells[name])[:-4] for name in self._padded if name in cells}
        if "urls" in cells:
            content["urls"] = links_in(cells["urls"])
        if "type" in cells and (flag := _TYPES.get(plain(cells["type"]))):
            content[flag] = True
        elif author.network == "x" and text.startswith("@") and "is_reply" not in self._places:
            content["is_reply"] = True
        return content
