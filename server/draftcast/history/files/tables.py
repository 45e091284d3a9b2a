"""Any table with text, a time and a count: X's analytics exports, a scheduler's report, a sheet kept by hand."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from draftcast.errors import DraftcastError, InvalidInputError
from draftcast.history.files.cells import plain
from draftcast.history.files.columns import GATHERED, HEADER_ROWS, Header, find_header
from draftcast.history.files.doubts import UnclearColumnsError
from draftcast.history.files.inputs import Input
from draftcast.history.files.options import ReadOptions
from draftcast.history.files.rows import RowReader
from draftcast.history.files.sheets import Row, Sheet, sheets
from draftcast.history.findings import Finding, Note, Recognised
from draftcast.history.questions import ColumnsError
from draftcast.history.times import date_order, parse_time

_FIGURE = re.compile(r"[\d\s.,%eE+-]*")
_MOST_LISTED = 100  # headers, in a message
_NEEDS = {"text": "the text", "created_at": "the time", "likes": "any count"}


def read_tables(file: Input, options: ReadOptions) -> Iterator[Finding]:
    layouts = options.layouts()

    def sense(top: list[Row]) -> tuple[int, int]:
        header = find_header(top, options.columns, layouts)
        return len(header.places), len(header.names)

    found = [(sheet, list(islice(sheet.rows(), HEADER_ROWS))) for sheet in sheets(file, sense=sense)]
    tables = [(sheet, top, find_header(top, options.columns, layouts)) for sheet, top in found]
    if not tables:
        raise InvalidInputError("The workbook is empty. Choose the one with your posts.")
    if all(header.missing for _, _, header in tables):
        _, top, header = max(tables, key=lambda table: len(table[2].places))
        raise _refusal(header, top[header.index + 1 :])
    for sheet, _, header in tables:
        where = f"{file.name}, sheet '{sheet.name}'" if sheet.name else file.name
        if header.missing:
            yield Note(f"{where} was not read: it has no column for {_NEEDS[header.missing[0]]}.")
            continue
        yield Recognised(file.name, header.layout.name if header.layout and header.layout.signs else "table")
        if not sheet.encoding.startswith("utf"):
            yield Note(f"{where} was read as {sheet.encoding}. If its letters look wrong, save it as CSV UTF-8.")
        yield from read_rows(where, header, partial(_body, sheet, header), options, partial(_row_name, sheet))


def read_rows(
    where: str,
    header: Header,
    rows: Callable[[], Iterator[tuple[int, Row]]],
    options: ReadOptions,
    place: Callable[[int], str],
    *,
    typed: bool = False,
) -> Iterator[Finding]:
    """`rows` starts from the top at each call, and `place` words a row's number for a message."""
    _check_columns(header, options)
    reader = RowReader(header, options, (row for _, row in rows()), typed=typed)
    if doubts := reader.doubts():
        raise UnclearColumnsError(doubts, _listing(header))
    for number, row in rows():
        try:
            yield reader.read(row)
        except DraftcastError as error:
            error.args = (f"{place(number)}: {error}",)
            raise
    yield from (Note(f"{where}: {note}") for note in reader.notes())


def _row_name(sheet: Sheet, number: int) -> str:
    return f"Row {number}{sheet.name and f' of {sheet.name!r}'}"


def _body(sheet: Sheet, header: Header) -> Iterator[tuple[int, Row]]:
    """The numbered rows below the header, but for empty ones and the header again."""
    text, counted = header.places["text"], max(header.places.values())
    for number, row in islice(enumerate(sheet.rows(), 1), header.index + 1, None):
        repeated = len(row) > counted and row[text] == header.names[text] and row[counted] == header.names[counted]
        if not repeated and any(map(str.strip, map(str, row))):
            yield number, row


def _check_columns(header: Header, options: ReadOptions) -> None:
    for field, name in options.columns.items():
        if name.strip() and field not in header.places:
            raise ColumnsError(f"No column is headed '{name}'. {_listing(header)}")
    for place in (place for field, place in header.places.items() if field not in GATHERED):
        if plain(header.names[place]) and header.names.count(header.names[place]) > 1:
            raise InvalidInputError(f"Two columns are headed '{header.names[place]}'. Rename or remove one.")


def _refusal(header: Header, body: Sequence[Row]) -> InvalidInputError:
    rows = [row for row in body if len(row) > 2]
    if rows and "text" in header.missing and all(map(_is_a_days_figures, rows)):
        return InvalidInputError(
            "This has no column of text, only figures such as totals for each day. Export a report by post instead: "
            "in X's analytics, the Content tab."
        )
    if sum(map(bool, header.names)) < 2:
        return InvalidInputError(
            "This is no format that Draftcast reads. Give an X or Mastodon archive, JSON or JSON Lines, "
            "or a CSV, TSV or xlsx table with a header row."
        )
    return lacking_columns(header, header.missing)


def lacking_columns(header: Header, fields: Sequence[str]) -> ColumnsError:
    lacking = " or ".join(_NEEDS[field] for field in fields)
    example = " ".join(f'--column "{field}=HEADER"' for field in fields)
    return ColumnsError(
        f"No column was recognised for {lacking}. Say which it is, or export a report that has it. {_listing(header)}",
        command_line=f"Add {example}.",
    )


def _is_a_days_figures(row: Row) -> bool:
    try:
        parse_time(row[0], order=date_order(row[0]) or "day-first")
    except ValueError:
        return False
    return all(_FIGURE.fullmatch(str(cell)) for cell in row[1:])


def _listing(header: Header) -> str:
    return "The columns are: " + ", ".join(repr(name[:60]) for name in header.names[:_MOST_LISTED] if name) + "."
