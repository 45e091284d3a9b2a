"""A program that reads a workbook from standard input, within a limit on memory, and pickles what it holds.

It imports nothing of Draftcast's, so that it starts quickly. Arguments: the limit in bytes, and perhaps a sheet's
name, to get that sheet's formatting in place of every sheet's rows.
"""

import io
import pickle
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

_ROWS_AT_ONCE = 200


def _rows(book: CalamineWorkbook) -> list[tuple[str, list[bytes]]]:
    shown = (about.name for about in book.sheets_metadata if about.visible == SheetVisibleEnum.Visible)
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in shown)
    return [(sheet.name, list(_packed(sheet))) for sheet in sheets if sheet.height]


def _packed(sheet: CalamineSheet) -> Iterator[bytes]:
    rows = sheet.iter_rows()
    while some := list(islice(rows, _ROWS_AT_ONCE)):
        yield pickle.dumps(some)


def _formatting(book: CalamineWorkbook, name: str) -> tuple[Any, ...]:
    """The library reads hyperlinks only from xlsx, and merged cells from all but ods."""
    for links in (True, False):
        with suppress(CalamineError):
            sheet = book.get_sheet_by_name(name, load_merged_cells=True, load_hyperlinks=links)
            targets = [(link.range, link.target) for link in sheet.hyperlinks if link.target] if links else []
            return (sheet.start or (0, 0))[1], sheet.merged_cell_ranges, targets
    return ()


def main(limit: str, sheet: str | None = None) -> None:
    with suppress(ImportError, ValueError, OSError):  # where this cannot be set, the parent's watch is the limit
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (int(limit), int(limit)))
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    pickle.dump(_rows(book) if sheet is None else _formatting(book, sheet), sys.stdout.buffer)


if __name__ == "__main__":
    main(*sys.argv[1:])
