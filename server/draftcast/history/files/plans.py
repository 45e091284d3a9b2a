"""A spreadsheet of planned posts: a column of text, and perhaps a time, an account, a link and a picture."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, tzinfo
from itertools import islice
from typing import Any

from draftcast.errors import InvalidInputError, TooLargeError
from draftcast.history.files.cells import cell_text, links_in, names_other_network, plain
from draftcast.history.files.columns import HEADER_ROWS, Header, fields_of
from draftcast.history.files.inputs import Input
from draftcast.history.files.problems import in_file
from draftcast.history.files.sheets import Row, Sheet, sheets
from draftcast.history.questions import AmbiguousDatesError, ColumnsError
from draftcast.history.times import AmbiguousDateError, DateOrder, date_order, parse_time, with_time_of_day, zone_in
from draftcast.history.values import is_unknown, parse_flag
from draftcast.posts import FLAGS

MOST_ROWS, MOST_COLUMNS = 2000, 200
NOON = 12  # the hour of a post planned for a day but no time

# Headers that a plan has and a history does not, as `plain` leaves them.
_PLANNING_HEADERS = {
    "created_at": "scheduledat scheduledfor scheduled schedule scheduleddate scheduledtime planned plannedtime "
    "planneddate postingtime publishat sendat",
    "has_media": "image images imageurl media mediaurl mediaurls photo picture video attachment",
}


@dataclass(frozen=True)
class Plan:
    header: Header
    rows: list[tuple[int, Row]]  # each with its number in the sheet
    order: DateOrder | None
    notes: list[str]

    def cells(self, row: Row) -> dict[str, Any]:
        places = self.header.places.items()
        return {field: row[at] for field, at in places if at < len(row) and str(row[at]).strip()}

    def record(self, row: Row, zone: tzinfo) -> dict[str, Any]:
        """A draft in the native format, without its author. `zone` is for a time that names none."""
        if any(str(cell).strip() for cell in row[len(self.header.names) :]):
            raise InvalidInputError("It has more cells than the header. Put quotation marks around text with commas.")
        cells = self.cells(row)
        if names_other_network(plain(cells.get("network", ""))):
            raise InvalidInputError("It is for another network. Draftcast scores X, Bluesky and Mastodon.")
        return {
            **{flag: cells.get(flag) for flag in FLAGS},
            "text": cell_text(cells.get("text", "")),
            "created_at": self._time(cells, zone),
            "has_media": _has_media(cells.get("has_media", "no")) if "has_media" in self.header.places else None,
            "urls": links_in(f"{cells.get('urls', '')} {cells.get('permalink', '')}") or None,
        }

    def _time(self, cells: dict[str, Any], zone: tzinfo) -> datetime | None:
        value = with_time_of_day(cells.get("created_at"), cells.get("clock"))
        places = (self.header.places.get(field) for field in ("created_at", "clock"))
        zone = zone_in(" ".join(self.header.names[at] for at in places if at is not None)) or zone
        try:
            moment = parse_time(value, zone, self.order)
        except AmbiguousDateError as problem:
            raise AmbiguousDatesError(f"The time {problem}") from None
        except ValueError as problem:
            raise InvalidInputError(f"The time {problem}.") from None
        local = moment and moment.astimezone(zone)
        return local.replace(hour=NOON) if local and local.time() == time() and ":" not in str(value) else moment


def read_plan(file: Input, columns: Mapping[str, str], order: DateOrder | None) -> Plan:
    """From the first sheet that has a column of text."""
    with in_file(file.name):
        tables = [(sheet, _header(sheet, columns)) for sheet in sheets(file, columns)]
        usable = [(sheet, header) for sheet, header in tables if "text" in header.places]
        if not usable:
            raise _no_text(tables[0][1] if tables else None)
        sheet, header = usable[0]
        if absent := [name for field, name in columns.items() if name.strip() and field not in header.places]:
            raise InvalidInputError(f"No column is headed '{absent[0]}'. Check its spelling.")
        if header.names.count(name := header.names[header.places["text"]]) > 1:
            raise InvalidInputError(f"Two columns are headed '{name}'. Rename or remove one.")
        rows = _body(sheet, header)
    places = [header.places[field] for field in ("created_at", "clock") if field in header.places]
    orders = {date_order(row[at]) for _, row in rows for at in places if at < len(row)} - {None}
    if len(orders) > 1 and not order:
        raise InvalidInputError("Some dates have the day first and others the month. Write them as 2024-03-31.")
    notes = [f"Only the sheet '{sheet.name}' was scored."] if len(usable) > 1 else []
    if not sheet.encoding.startswith("utf"):
        notes.append(f"The file was read as {sheet.encoding}. If its letters look wrong, save it as CSV UTF-8.")
    return Plan(header, rows, order or next(iter(orders), None), notes)


def as_shown(cell: object) -> str:
    """As a spreadsheet shows it."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return str(cell).removesuffix(" 00:00:00") if isinstance(cell, date) else str(cell)


def _header(sheet: Sheet, columns: Mapping[str, str]) -> Header:
    """Among the first rows, the first that names most fields, or else the widest."""
    headers = []
    for index, row in enumerate(islice(sheet.rows(), HEADER_ROWS)):
        if len(row) > MOST_COLUMNS:
            raise TooLargeError(f"It has over {MOST_COLUMNS} columns. Copy the posts to a sheet of their own.")
        names = tuple(as_shown(cell).strip() for cell in row)
        planning = {
            field: name
            for field, usual in _PLANNING_HEADERS.items()
            for name in reversed(names)
            if plain(name.partition("(")[0]) in usual.split()
        }
        usual_places = fields_of(names, tuple(columns.items()))
        planning = {field: name for field, name in planning.items() if field not in usual_places}
        headers.append(Header(index, names, fields_of(names, tuple({**planning, **columns}.items()))))

    def rank(header: Header) -> tuple[int, int]:
        telling = "text" in header.places or len(header.places) > 1
        return (len(header.places), 0) if telling else (0, sum(map(bool, header.names)))

    return max(headers, key=rank, default=Header(0, (), {}))


def _body(sheet: Sheet, header: Header) -> list[tuple[int, Row]]:
    below = islice(enumerate(sheet.rows(), 1), header.index + 1, None)
    filled = ((number, row) for number, row in below if any(str(cell).strip() for cell in row))
    own = (each for each in filled if tuple(as_shown(cell).strip() for cell in each[1]) != header.names)
    rows = list(islice(own, MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise TooLargeError(f"It has over {MOST_ROWS:,} rows. Split it, and score each part.")
    if not rows:
        raise InvalidInputError("It has a header and no posts. Add a row for each post.")
    return [(number, row[:MOST_COLUMNS]) for number, row in rows]


def _no_text(header: Header | None) -> InvalidInputError:
    names = [name for name in (header.names if header else ()) if name]
    if len(names) < 2 or not all(map(str.isprintable, names)):
        return InvalidInputError("Give a CSV, TSV or xlsx file with the posts in a column headed Text.")
    listing = ", ".join(repr(name[:60]) for name in names[:60])
    return ColumnsError(f"No column was recognised for the text. Say which it is. The columns are: {listing}.")


def _has_media(cell: object) -> bool | None:
    """The column holds yes or no, or else the picture's name or address."""
    try:
        return False if is_unknown(cell) else parse_flag(cell)
    except ValueError:
        return True
