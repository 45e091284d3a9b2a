"""Finds the table of planned posts in a file or in pasted text."""

import io
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from draftcast.errors import InvalidInputError, TooLargeError
from draftcast.history.files.columns import HEADER_ROWS
from draftcast.history.files.inputs import Input
from draftcast.history.files.plans.columns import FIELDS, TIME_FIELDS, Chosen, Column, choose_columns
from draftcast.history.files.plans.contents import as_shown, is_account, is_link, is_picture, is_wording
from draftcast.history.files.plans.headers import OWN_PREFIX, UNREAD, Vocabulary
from draftcast.history.files.plans.times import looks_like_time, order_proved
from draftcast.history.files.plans.workbooks import column_letters
from draftcast.history.files.problems import in_file
from draftcast.history.files.sheets import Area, Row, Sheet, sheets
from draftcast.history.times import DateOrder

MOST_ROWS, MOST_COLUMNS = 2000, 200
_HEADER_WORDS = 4  # a longer cell that names no field is a post's
_BULLET = re.compile(r"(?:[-*•]|\d{1,3}[.)])\s+")
_FENCE = re.compile(r"```\w*")  # around what was copied from a chat
_NO_TABLE = "Give a CSV, TSV or xlsx file with the posts in a column headed Text."
_TIME_HEADERS = {"created_at": "Date", "weekday": "Day", "clock": "Time"}

Numbered = tuple[int, Row]  # a row, after its number in the sheet


@dataclass(frozen=True)
class Answers:
    """What a person can say about a plan that does not say it itself."""

    columns: Mapping[str, str] = field(default_factory=dict)  # a field, and the header of its column
    date_order: DateOrder | None = None
    handles: Collection[str] = ()  # of their accounts, to tell a column of those
    vocabulary: Vocabulary = field(default_factory=Vocabulary)

    def about(self, top: Sequence[Row]) -> "Answers":
        """For the sheet that starts so."""
        return replace(self, vocabulary=self.vocabulary.for_sheet(row[:MOST_COLUMNS] for row in top))


@dataclass(frozen=True)
class Plan:
    sheet: Sheet
    header_row: int | None  # its number; None where `names` were made up
    names: tuple[str, ...]
    rows: list[Numbered]
    columns: Chosen
    links: Mapping[tuple[int, int], str]  # behind cells, by the row's number and the column's place
    order: DateOrder | None
    notes: list[str]

    def cells(self, row: Row, field: str) -> list[Any]:
        """Those that are filled."""
        places = (column.place for column in self.columns.get(field, ()))
        return [row[at] for at in places if at < len(row) and str(row[at]).strip()]

    def cell(self, row: Row, field: str) -> Any:
        return next(iter(self.cells(row, field)), "")


def read_plan(file: Input, answers: Answers) -> Plan:
    """From the first sheet that has a column of text."""
    with in_file(file.name):
        found = sheets(file, sense=lambda top: _sense(top, answers.about(top)))
        usable = [sheet for sheet in found if _has_text(_top(sheet), answers)]
        if not found:
            raise InvalidInputError(_NO_TABLE)
        sheet = (usable or found)[0]
        notes = [f"Only the sheet '{sheet.name}' was scored."] if len(usable or found) > 1 else []
        if not sheet.encoding.startswith("utf"):
            notes.append(f"The file was read as {sheet.encoding}. If its letters look wrong, save it as CSV UTF-8.")
        return _plan(sheet, answers.about(_top(sheet)), notes)


def read_pasted(text: str, answers: Answers) -> Plan:
    """Cells copied from a spreadsheet, or else drafts: between lines of dashes, between blank lines, or one a line."""
    text = "\n".join(line for line in text.splitlines() if not _FENCE.fullmatch(line)).strip("\n")
    first = text.partition("\n")[0]
    headed = max(_roles(row, replace(answers.about([row]), columns={})) for row in map(first.split, ",;\t")) > 1
    if headed or re.search(r"\S\t", _BULLET.sub("", first, count=1)):
        return read_plan(Input("What you pasted", lambda: io.BytesIO(text.encode("utf-8-sig", "replace"))), answers)
    splits = (re.split(between, text.strip()) for between in (r"\n[^\S\n]*-{3,}[^\S\n]*(?:\n|$)", r"\n\s*\n", r"\n"))
    drafts = [draft.strip() for draft in next((each for each in splits if len(each) > 1), [text]) if draft.strip()]
    if len(drafts) > 1 and all(map(_BULLET.match, drafts)):
        drafts = [_BULLET.sub("", draft, count=1) for draft in drafts]
    rows: list[Numbered] = _within_limit(enumerate(([draft] for draft in drafts), 1))
    if not rows:
        raise InvalidInputError("Paste some drafts, or choose a file.")
    columns = {"text": [Column(0, "Text", drafts)], "has_media": []}  # they are words alone
    return Plan(Sheet("", lambda: iter(())), None, ("Text",), rows, columns, {}, None, [])


def _plan(sheet: Sheet, answers: Answers, notes: list[str]) -> Plan:
    asked = {"urls" if name == "permalink" else name: header for name, header in answers.columns.items()}
    if unknown := asked.keys() - set(FIELDS):
        raise InvalidInputError(f"There is no field '{min(unknown)}' to map a column to. Use {', '.join(FIELDS)}.")
    formatting = sheet.formatting()
    shift = formatting.first_column
    top = list(islice(_filled_rows(sheet, formatting.merged, shift), HEADER_ROWS))
    header = _header(top, answers)
    if not top or not all(as_shown(cell).isprintable() for cell in top[0][1] if len(str(cell).split()) < 2):
        raise InvalidInputError(_NO_TABLE)
    start = header[0] if header else _first_post(top) - 1
    names = _stripped(header[1]) if header else ()
    below = (it for it in _filled_rows(sheet, formatting.merged, shift) if it[0] > start and _stripped(it[1]) != names)
    rows = _within_limit(below)
    if not rows:
        raise InvalidInputError("It has a header and no posts. Add a row for each post.")
    width = len(names) or max(len(row) for _, row in rows)
    cells = [[row[at] for _, row in rows if at < len(row) and str(row[at]).strip()] for at in range(width)]
    labels = [f"Column {column_letters(at + shift)}" for at in range(width)]
    if header:
        headers = tuple(name or (labels[at] if cells[at] else "") for at, name in enumerate(names))
    else:
        headers = names = _made_up_names([Column(at, label, cells[at]) for at, label in enumerate(labels)])
        notes = [*notes, "It has no header, so its columns were told by what they hold."]
        notes += [f"Row {number} was taken for a title." for number, _ in top if number <= start]
    columns = [Column(at, name, cells[at], answers.vocabulary.meaning_of(name)) for at, name in enumerate(headers)]
    chosen = choose_columns(columns, asked, answers.handles)
    tags = (it.name for it in columns if it.meaning.role == "hashtags" and it.cells)
    notes = [*notes, *(f"The column '{name}' is not scored or posted. Put its hashtags in the text." for name in tags)]
    banners = {row + 1 for (row, left), (_, right) in formatting.merged if _spans(chosen, left - shift, right - shift)}
    links = {
        (row + 1, left - shift): target
        for ((first, left), (last, _)), target in formatting.links[: MOST_ROWS * 10]
        for row in range(first, min(last, first + 50) + 1)
    }
    posts = [each for each in rows if each[0] not in banners] or rows
    return Plan(sheet, header and header[0], names, posts, chosen, links, answers.date_order or _order(chosen), notes)


def _top(sheet: Sheet) -> list[Row]:
    return list(islice(sheet.rows(), HEADER_ROWS))


def _stripped(row: Row) -> tuple[str, ...]:
    return tuple(as_shown(cell).strip() for cell in row)


def _filled_rows(sheet: Sheet, merged: Sequence[Area], shift: int) -> Iterator[Numbered]:
    """A cell merged over several rows stands in each of them."""
    ends = {(row, column - shift): last for (row, column), (last, _) in merged if last > row}
    carried: dict[int, tuple[int, object]] = {}
    for index, row in enumerate(sheet.rows()):
        if not any(str(cell).strip() for cell in row) or (len(row) == 1 and _FENCE.fullmatch(str(row[0]))):
            continue
        if any(str(cell).strip() for cell in row[MOST_COLUMNS:]):
            raise TooLargeError(f"It has over {MOST_COLUMNS} columns. Copy the posts to a sheet of their own.")
        cells = list(row[:MOST_COLUMNS])
        carried = {at: span for at, span in carried.items() if span[0] >= index}
        carried |= {at: (ends[index, at], cell) for at, cell in enumerate(cells) if (index, at) in ends}
        yield index + 1, [carried[at][1] if at in carried else cell for at, cell in enumerate(cells)]


def _within_limit(rows: Iterator[Numbered]) -> list[Numbered]:
    kept = list(islice(rows, MOST_ROWS + 1))
    if len(kept) > MOST_ROWS:
        raise TooLargeError(f"It has over {MOST_ROWS:,} rows. Split it, and score each part.")
    return kept


def _spans(chosen: Chosen, left: int, right: int) -> bool:
    """Whether cells merged across are a heading within the table, such as a week's, and no post."""
    return sum(left <= column.place <= right for some in chosen.values() for column in some) > 1


def _roles(row: Row, answers: Answers) -> int:
    """How many fields a row would name as a header."""
    names = [name for name in _stripped(row[:MOST_COLUMNS]) if name and len(name) < 80]
    answered = {name.strip().casefold() for name in answers.columns.values()}
    roles = {name if name.casefold() in answered else answers.vocabulary.meaning_of(name).role for name in names}
    return len(roles - {"", "switch", *UNREAD})


def _has_text(top: list[Row], answers: Answers) -> bool:
    answers = answers.about(top)
    header = _header(list(enumerate(top, 1)), answers)
    return header is not None and _names_text(header[1], answers)


def _names_text(row: Row, answers: Answers) -> bool:
    wanted, meaning_of = answers.columns.get("text", "").strip().casefold(), answers.vocabulary.meaning_of
    return any(name.casefold() == wanted if wanted else meaning_of(name).role == "text" for name in _stripped(row))


def _is_data(cell: object) -> bool:
    return looks_like_time(cell) or is_link(cell) or is_account(cell)


def _is_post(row: Row, vocabulary: Vocabulary) -> bool:
    """Unlike a header, which is short labels."""
    names = [name for name in _stripped(row[:MOST_COLUMNS]) if name]
    unknown = [name for name in names if not vocabulary.meaning_of(name).role]
    wordy = any(len(name.split()) >= _HEADER_WORDS or len(name.encode(errors="replace")) > 30 for name in unknown)
    roles = _roles(row, Answers(vocabulary=vocabulary))
    return (wordy or any(map(_is_data, unknown))) and roles < 2 + any(map(looks_like_time, unknown))


def _header(top: Sequence[Numbered], answers: Answers) -> Numbered | None:
    """The first row that names most fields, or else the first wide one if it is only labels."""
    filled = [each for each in top if any(_stripped(each[1]))]
    if not filled:
        return None
    first = _first_post(filled)
    labels = [
        it
        for it in filled
        if not _is_post(it[1], answers.vocabulary) or (_roles(it[1], answers) and not any(map(_is_data, it[1])))
    ]
    best = max(labels, key=lambda each: _roles(each[1], answers), default=None)
    roles = _roles(best[1], answers) if best else 0
    if best and (roles > 1 or (roles and best[0] == first) or (roles and _names_text(best[1], answers))):
        return best
    return next((each for each in labels if each[0] == first), None)


def _first_post(filled: Sequence[Numbered]) -> int:
    """The number of the first row below any titles, which fill only their first cell where the table fills several."""
    widths = [sum(map(bool, _stripped(row))) for _, row in filled]
    if 2 * sum(width > 1 for width in widths) < len(widths):
        return filled[0][0]
    return next(at for (at, row), width in zip(filled, widths, strict=True) if width > 1 or not str(row[0]).strip())


def _sense(top: list[Row], answers: Answers) -> tuple[int, ...]:
    """Of one way to split the lines: the fields named, the times set apart, and whether the rows line up."""
    rows = [row for row in top if any(_stripped(row))]
    widths = Counter(map(len, rows))
    times = sum(looks_like_time(cell) for row in rows[:10] for cell in row[:20])
    roles = max((_roles(row, answers) for row in rows), default=0)
    return roles, times, len(widths) == 1, max(widths, default=0)


def _made_up_names(columns: Sequence[Column]) -> tuple[str, ...]:
    """Headers for a table that has none. A column that cannot be told keeps its letter."""
    names = {column: _name_for(column) for column in columns if column.cells}
    worded = sorted((it for it in names if not names[it] and it.holds(is_wording)), key=lambda it: -it.length)
    if worded and all(worded[0].length > 1.5 * other.length for other in worded[1:]):
        names[worded[0]] = "Text"
    counts = Counter(names.values())
    return tuple(names[it] if names.get(it) and counts[names[it]] == 1 else it.name for it in columns)


def _name_for(column: Column) -> str:
    if str(column.cells[0]).startswith(OWN_PREFIX):
        return str(column.cells[0]).partition(":")[0]
    if column.holds(looks_like_time):
        return _TIME_HEADERS.get(column.unit or "", "")
    tests = {"Account": is_account, "Image": is_picture, "Link": is_link}
    return next((name for name, test in tests.items() if column.holds(test)), "")


def _order(chosen: Chosen) -> DateOrder | None:
    dated = (it for name in TIME_FIELDS for it in chosen.get(name, []) if it.unit != "clock")
    orders = {order_proved(cell) for column in dated for cell in column.cells} - {None}
    if len(orders) > 1:
        raise InvalidInputError("Some dates have the day first and others the month. Write them as 2024-03-31.")
    return next(iter(orders), None)
