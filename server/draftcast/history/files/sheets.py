"""CSV, TSV and workbook files as rows of cells."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

from draftcast.errors import InvalidInputError
from draftcast.history.files.columns import HEADER_ROWS
from draftcast.history.files.inputs import Input
from draftcast.history.files.workbooks import formatting_of, packed_sheets, unpacked

_LONGEST_LINE = 1_000_000
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ASCII = bytes(range(128))
_HALF_EMOJI = re.compile(rb"\xed[\xa0-\xbf][\x80-\xbf]")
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


def sheets(file: Input, sense: Callable[[list[Row]], tuple[int, ...]]) -> list[Sheet]:
    """The separator is the one under which the first rows make most `sense`."""
    if file.head(4) in _WORKBOOK_STARTS:
        found = packed_sheets(file)
        return [Sheet(it, partial(unpacked, rows), formatting=partial(_formatting, file, it)) for it, rows in found]
    encoding, errors = ("utf-8-sig", "replace") if _is_nearly_utf_8(file) else (_encoding(file), "strict")

    def fit(separator: str) -> tuple[int, ...]:
        with io.TextIOWrapper(file.open(), encoding, "replace", newline="") as stream:
            start = io.StringIO(stream.read(csv.field_size_limit() - 1), newline="")
        return sense(list(islice(csv.reader(start, delimiter=separator), HEADER_ROWS)))

    separator = max(",;\t|", key=fit)
    rows = partial(_text_rows, file, encoding, errors, separator)
    if separator == "\t" and not _reads_through(rows()):  # many programs write tabs and no quotes
        rows = partial(rows, quoted=False)
    return [Sheet("", rows, encoding)]


def _is_nearly_utf_8(file: Input) -> bool:
    """One cut letter, or an emoji in halves as R writes it, would make the library name another encoding."""
    sound = lost = 0  # of the bytes beyond ASCII
    with file.open() as stream:
        for block in iter(lambda: stream.read(1 << 20) + stream.readline(_LONGEST_LINE), b""):
            bad = len(block) - len(block.decode(errors="ignore").encode()) - 3 * len(_HALF_EMOJI.findall(block))
            sound, lost = sound + len(block.translate(None, _ASCII)) - bad, lost + bad
    return lost <= min(sound / 2, 8 + sound / 100)


def _encoding(file: Input) -> str:
    """Judged on the first stretch that is not plain ASCII."""
    import chardet

    with file.open() as stream:
        telling = next((block for block in iter(partial(stream.read, 65_536), b"") if not block.isascii()), b"")
        telling += stream.read(1024)  # its first such letter may straddle the block's end
    return chardet.detect(telling, include_encodings=_ENCODINGS, compat_names=False)["encoding"] or "utf-8"


def _text_rows(file: Input, encoding: str, errors: str, separator: str, *, quoted: bool = True) -> Iterator[Row]:
    with io.TextIOWrapper(file.open(), encoding, errors, newline="") as stream:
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


def _formatting(file: Input, name: str) -> Formatting:
    return Formatting(*formatting_of(file, name))
