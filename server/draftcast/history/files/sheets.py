"""CSV, TSV and workbook files as rows of cells."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial, reduce
from itertools import islice
from typing import Any

from draftcast.errors import InvalidInputError, TooLargeError
from draftcast.history.files.columns import HEADER_ROWS, find_header
from draftcast.history.files.inputs import Input, check_members

MAX_WORKBOOK_BYTES = 500 * 2**20  # unpacked; a workbook is held in memory whole
MAX_CELLS = 20_000_000
_LONGEST_LINE = 1_000_000
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_CELL = re.compile(rb"""<(?:\w+:)?c r=["']([A-Z]+)(\d+)[^<>/]*>""")  # one with content
# What spreadsheets save text as, by the language of the system.
_ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be cp1252 cp1250 cp1251 cp932 gb18030 cp949 mac-roman".split()

Row = Sequence[Any]
Area = tuple[tuple[int, int], tuple[int, int]]  # its first cell and its last, each a row and a column from 0


@dataclass(frozen=True)
class Formatting:
    """What a workbook says of its cells besides their values."""

    first_column: int = 0  # rows start here, past any empty columns
    merged: Sequence[Area] = ()
    links: Sequence[tuple[Area, str]] = ()


@dataclass(frozen=True)
class Sheet:
    name: str  # empty for a text file
    rows: Callable[[], Iterator[Row]]  # each call starts from the top
    encoding: str = "utf-8"
    formatting: Callable[[], Formatting] = Formatting  # read only when asked for


def sheets(
    file: Input, mapping: Mapping[str, str] | None = None, sense: Callable[[list[Row]], tuple[int, ...]] | None = None
) -> list[Sheet]:
    """The separator is the one under which the first rows make most `sense`: by default, as a table of past posts."""
    if file.head(4) in _WORKBOOK_STARTS:
        return _workbook(file)
    encoding = _encoding(file)

    def fit(separator: str) -> tuple[int, ...]:
        with io.TextIOWrapper(file.open(), encoding, "replace", newline="") as stream:
            start = io.StringIO(stream.read(csv.field_size_limit() - 1), newline="")
        top: list[Row] = list(islice(csv.reader(start, delimiter=separator), HEADER_ROWS))
        if sense:
            return sense(top)
        header = find_header(top, mapping or {})
        return len(header.places), len(header.names)

    separator = max(",;\t|", key=fit)
    rows = partial(_text_rows, file, encoding, separator)
    if separator == "\t" and not _reads_through(rows()):  # many programs write tabs and no quotes
        rows = partial(rows, quoted=False)
    return [Sheet("", rows, encoding)]


def _encoding(file: Input) -> str:
    """Judged on the first stretch that is not plain ASCII."""
    import chardet

    with file.open() as stream:
        telling = next((block for block in iter(partial(stream.read, 65_536), b"") if not block.isascii()), b"")
        telling += stream.read(1024)  # its first such letter may straddle the block's end
    return chardet.detect(telling, include_encodings=_ENCODINGS, compat_names=False)["encoding"] or "utf-8"


def _text_rows(file: Input, encoding: str, separator: str, *, quoted: bool = True) -> Iterator[Row]:
    with io.TextIOWrapper(file.open(), encoding, newline="") as stream:
        lines = iter(partial(stream.readline, _LONGEST_LINE), "")
        quoting: Any = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
        reader = csv.reader(lines, delimiter=separator, quoting=quoting, strict=True, skipinitialspace=True)
        done = 0
        try:
            for row in reader:
                done = reader.line_num
                yield row
        except csv.Error as error:
            raise InvalidInputError(
                f"Line {done + 1} cannot be read as CSV ({error}). Look for a stray quotation mark, "
                "or open the file in a spreadsheet and save it again."
            ) from None
        except UnicodeError:
            raise InvalidInputError(f"Not all of the text is in {encoding}. Save the file as CSV UTF-8.") from None


def _reads_through(rows: Iterator[Row]) -> bool:
    try:
        return all(True for _ in rows)
    except InvalidInputError:
        return False


def _workbook(file: Input) -> list[Sheet]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    with file.open() as stream:
        if file.head(2) == b"PK":
            _check_size(zipfile.ZipFile(stream), stream.seek(0, io.SEEK_END))
            stream.seek(0)
        try:
            book = CalamineWorkbook.from_filelike(stream)
            shown = (about.name for about in book.sheets_metadata if about.visible == SheetVisibleEnum.Visible)
            found = [book.get_sheet_by_name(name, load_merged_cells=False) for name in shown]
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # a panic in Rust is no Exception
            raise InvalidInputError(f"The workbook cannot be read ({error}). Save it again, as xlsx or CSV.") from None
    return [Sheet(it.name, it.iter_rows, formatting=partial(_formatting, file, it.name)) for it in found if it.height]


def _formatting(file: Input, name: str) -> Formatting:
    """The library reads hyperlinks only from xlsx, and merged cells from all but ods."""
    from python_calamine import CalamineError, CalamineWorkbook

    with file.open() as stream:
        book = CalamineWorkbook.from_filelike(stream)
    for links in (True, False):
        with suppress(CalamineError):
            sheet = book.get_sheet_by_name(name, load_merged_cells=True, load_hyperlinks=links)
            targets = [(link.range, link.target) for link in sheet.hyperlinks if link.target] if links else []
            return Formatting((sheet.start or (0, 0))[1], sheet.merged_cell_ranges, targets)
    return Formatting()


def _check_size(archive: zipfile.ZipFile, size: int) -> None:
    """The library sets memory aside for every cell up to the farthest, however few are filled."""
    check_members(archive.infolist(), size, MAX_WORKBOOK_BYTES)
    cells = 0
    for member in archive.infolist():
        width = height = 0
        with archive.open(member) as stream:
            for block in iter(partial(stream.read, 1 << 20), b""):
                if found := _CELL.findall(block):
                    columns = {letters[:4] for letters, _ in found}
                    width = max(width, *(reduce(lambda n, letter: 26 * n + letter - 64, c, 0) for c in columns))
                    height = max(height, *(int(row[:9]) for _, row in found))
        cells += width * height
    if cells > MAX_CELLS:
        raise TooLargeError(f"The workbook spans {cells:,} cells; the limit is {MAX_CELLS:,}. Save the posts as CSV.")
