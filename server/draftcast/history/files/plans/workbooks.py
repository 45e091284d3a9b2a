"""Adds columns to a sheet of the user's own xlsx file.

Only that sheet's XML changes. Libraries that load a workbook and save it again lose its charts, pictures and the values
of its formulas.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Mapping
from copy import deepcopy
from functools import reduce
from typing import Any

MOST_SHEET_BYTES = 30 << 20  # unpacked; its tree takes about ten times that
_WIDTHS = range(12, 61)  # characters
_REFERENCE = re.compile(r"\$?([A-Z]{1,3})\$?(\d+)")
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

Cells = Mapping[int, Mapping[int, object]]  # by the row's number from 1, then the column's from 0


def column_letters(column: int) -> str:
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


class Worksheet:
    """Raises ValueError for anything but a plain xlsx file with a sheet of that name."""

    def __init__(self, content: bytes, name: str) -> None:
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(content))
            if b"spreadsheetml.sheet.main+xml" not in self._archive.read("[Content_Types].xml"):
                raise ValueError("not xlsx")
            sheet = next(it for it in self._parse("xl/workbook.xml").iter("{*}sheet") if it.get("name") == name)
            key = next(value for attribute, value in sheet.items() if attribute.endswith("}id"))
            target = next(it.get("Target") for it in self._parse("xl/_rels/workbook.xml.rels") if it.get("Id") == key)
            self._member = posixpath.normpath(posixpath.join("xl", target)).lstrip("/")
            self._root = self._parse(self._member)
        except (zipfile.BadZipFile, KeyError, StopIteration, SyntaxError) as error:
            raise ValueError("not xlsx") from error
        self._data = self._root.find("{*}sheetData")
        self._rows = _numbered(self._data)

    def first_free_column(self) -> int:
        """Past every cell with content, and every merged one."""
        filled = (cell.get("r") for cell in self._data.iter("{*}c") if len(cell))
        merged = (area.get("ref").rpartition(":")[2] for area in self._root.iter("{*}mergeCell"))
        return max(map(_column_of, (*filled, *merged)), default=-1) + 1

    def with_cells(self, cells: Cells, header: int | None, first_new: int) -> bytes:
        """The header's new cells are styled like the last of its own."""
        from lxml import etree

        styles = [cell.get("s") for cell in self._rows[header] if len(cell)] if header else []
        for number, values in cells.items():
            row = self._rows[number]
            row.attrib.pop("spans", None)
            kept = {_column_of(cell.get("r")): cell for cell in row.iter("{*}c")}
            style = styles[-1] if number == header and styles else None
            kept |= {at: self._cell(f"{column_letters(at)}{number}", value, style) for at, value in values.items()}
            row[:] = [kept[at] for at in sorted(kept)]
        columns = {at for values in cells.values() for at in values}
        for at in sorted(column for column in columns if column >= first_new):
            widest = max(len(str(values.get(at, ""))) for values in cells.values())
            self._set_width(at + 1, min(max(widest + 2, _WIDTHS[0]), _WIDTHS[-1]))
        if (extent := self._root.find("{*}dimension")) is not None:
            last = max(_column_of(cell.get("r")) for cell in self._data.iter("{*}c"))
            extent.set("ref", f"A1:{column_letters(last)}{max(self._rows)}")
        sheet = etree.tostring(self._root, xml_declaration=True, encoding="UTF-8", standalone=True)
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as copy:
            for name in dict.fromkeys(self._archive.namelist()):
                copy.writestr(name, sheet if name == self._member else self._archive.read(name))
        return file.getvalue()

    def _parse(self, member: str) -> Any:
        from lxml import etree

        if self._archive.getinfo(member).file_size > MOST_SHEET_BYTES:
            raise ValueError("too large")
        return etree.fromstring(
            self._archive.read(member), etree.XMLParser(resolve_entities=False, remove_comments=True)
        )

    def _element(self, name: str, *children: Any, text: str | None = None, **attributes: str) -> Any:
        element = self._root.makeelement(self._root.tag.removesuffix("worksheet") + name, attributes)
        element.text = text
        element.extend(children)
        return element

    def _cell(self, reference: str, value: object, style: str | None) -> Any:
        """Text is typed as text, so none of it runs as a formula."""
        attributes = {"r": reference} | ({"s": style} if style else {})
        if value == "":
            return self._element("c", **attributes)
        if isinstance(value, int):
            return self._element("c", self._element("v", text=str(value)), **attributes)
        text = self._element("t", text=re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", _NOT_IN_XML.sub("", str(value))))
        text.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
        return self._element("c", self._element("is", text), t="inlineStr", **attributes)

    def _set_width(self, number: int, width: int) -> None:
        """Ranges of columns may not overlap, so one that covers this column is split around it."""
        if (columns := self._root.find("{*}cols")) is None:
            self._data.addprevious(columns := self._element("cols"))
        spans = [self._element("col", min=str(number), max=str(number), width=str(width), customWidth="1")]
        for span in columns:
            first, last = int(span.get("min")), int(span.get("max"))
            for start, end in ((first, min(last, number - 1)), (max(first, number + 1), last)):
                if start <= end:
                    spans.append(deepcopy(span))
                    spans[-1].attrib.update({"min": str(start), "max": str(end)})
        columns[:] = sorted(spans, key=lambda span: int(span.get("min")))


def _numbered(data: Any) -> dict[int, Any]:
    """A row or a cell may leave its place unsaid, meaning the next. Each is given its place."""
    rows, number = {}, 0
    for row in data:
        number, column = int(row.get("r", number + 1)), -1
        row.set("r", str(number))
        rows[number] = row
        for cell in row.iter("{*}c"):
            column = _column_of(cell.get("r")) if cell.get("r") else column + 1
            cell.set("r", f"{column_letters(column)}{number}")
    return rows


def _column_of(reference: str) -> int:
    if not (match := _REFERENCE.fullmatch(reference.upper())):
        raise ValueError("not a cell")
    return reduce(lambda number, letter: 26 * number + ord(letter) - 64, match[1], 0) - 1
