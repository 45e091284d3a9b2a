"""Writes a table as a spreadsheet in which text stays text, whatever it starts with."""

import csv
import io
import re
from collections.abc import Sequence
from datetime import date, datetime, time

from draftcast.history.files.plans import as_shown
from draftcast.history.files.sheets import Row

_FORMULA = re.compile(r"[\t\r\n]|\s*[=+@＝＋＠－-]")
_NUMBER = re.compile(r"[+-]?\d[\d.,]*")
_DATE_FORMATS = {datetime: "yyyy-mm-dd hh:mm", date: "yyyy-mm-dd", time: "hh:mm"}
_WIDEST_COLUMN = 60  # characters


def as_csv(rows: Sequence[Row]) -> bytes:
    """An apostrophe goes before what a spreadsheet would run as a formula, and a byte-order mark tells Excel UTF-8."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows([_guarded(as_shown(cell)) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def as_xlsx(rows: Sequence[Row]) -> bytes:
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
