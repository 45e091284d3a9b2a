"""Writes a plan back with columns added, as a spreadsheet in which text stays text, whatever it starts with."""

import csv
import io
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, time

from draftcast.history.files.plans.contents import as_shown
from draftcast.history.files.plans.headers import OWN_PREFIX
from draftcast.history.files.plans.reading import Plan
from draftcast.history.files.plans.workbooks import Worksheet
from draftcast.history.files.sheets import Row

_FORMULA = re.compile(r"[\t\r\n]|\s*[=+@＝＋＠－-]")
_NUMBER = re.compile(r"[+-]?\d[\d.,]*")
_DATE_FORMATS = {datetime: "yyyy-mm-dd hh:mm", date: "yyyy-mm-dd", time: "hh:mm"}
_WIDEST_COLUMN = 60  # characters


def as_csv(plan: Plan, added: Sequence[Row]) -> bytes:
    """`added` is the new columns: their names, then a row for each of the plan's.

    An apostrophe goes before what a spreadsheet would run as a formula, and a byte-order mark tells Excel UTF-8.
    """
    text, rows = io.StringIO(), _joined(plan, added)
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows([_guarded(as_shown(cell)) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def as_xlsx(plan: Plan, added: Sequence[Row], original: bytes) -> bytes:
    """The workbook that came, or a new one where the plan came in another format."""
    with suppress(ValueError, KeyError):
        return _own_workbook(plan, added, Worksheet(original, plan.sheet.name))
    return _new_workbook(_joined(plan, added))


def _joined(plan: Plan, added: Sequence[Row]) -> list[Row]:
    """The columns of an earlier download give way."""
    names, width = plan.names, max(len(plan.names), *(len(row) for _, row in plan.rows))
    kept = [at for at in range(width) if at >= len(names) or names[at] not in _headers(added)]
    own = ([row[at] if at < len(row) else "" for at in kept] for row in (names, *(row for _, row in plan.rows)))
    return [[*old, *new] for old, new in zip(own, [_headers(added), *added[1:]], strict=True)]


def _headers(added: Sequence[Row]) -> list[str]:
    return [OWN_PREFIX + name for name in added[0]]


def _own_workbook(plan: Plan, added: Sequence[Row], sheet: Worksheet) -> bytes:
    """The columns of an earlier download are written over. Without a header row, each cell says what it is."""
    headers, shift, free = _headers(added), plan.sheet.formatting().first_column, sheet.first_free_column()
    earlier = {name: at + shift for at, name in enumerate(plan.names) if name in headers}
    new = [name for name in headers if name not in earlier]
    places = [earlier[name] if name in earlier else free + new.index(name) for name in headers]
    rows = dict(zip((number for number, _ in plan.rows), added[1:], strict=True))
    if plan.header_row:
        rows[plan.header_row] = headers
    else:
        rows = {at: [f"{a}: {b}" for a, b in zip(headers, row, strict=True)] for at, row in rows.items()}
    cells = {number: dict(zip(places, row, strict=True)) for number, row in rows.items()}
    return sheet.with_cells(cells, plan.header_row, free)


def _new_workbook(rows: Sequence[Row]) -> bytes:
    """Each cell keeps its type. The first row is the header."""
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True, "nan_inf_to_errors": True}) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        formats = {kind: book.add_format({"num_format": code}) for kind, code in _DATE_FORMATS.items()}
        plain_text = book.add_format({"num_format": "@"})  # so that editing a cell does not make it a formula either
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                if isinstance(cell, int | float | date | time):
                    sheet.write(down, across, cell, formats.get(type(cell)))
                elif cell != "":
                    sheet.write_string(down, across, str(cell), plain_text if down else bold)
        for across in range(len(rows[0])):
            widest = max(len(as_shown(row[across])) for row in rows)
            sheet.set_column(across, across, min(widest + 2, _WIDEST_COLUMN))
        sheet.freeze_panes(1, 0)
    return file.getvalue()


def _guarded(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text
