"""Undoes the escapes that a table's maker put in its text. The whole column shows which those are."""

import ast
import html
import json
import re
import warnings
from contextlib import suppress

from draftcast.history.files.cells import cell_text
from draftcast.posts import Network

_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|nbsp|#\d{2,7}|#x[\da-fA-F]{2,6});")
_BREAK = re.compile(r"(?:\\r)?\\n")
_SURE_BREAK = re.compile(r"\\n(?:[^a-z]|http|$)|[\s.!?,]\\n")  # unlike C:\new
_R_CHARACTER = re.compile(r"<U\+(000[\dA-F]{5}|[\dA-F]{4})>")  # R on Windows
_PYTHON_BYTES = re.compile(r"""b'.*'|b".*\"""")
_UNREADABLE = re.compile(" ?\ufffd+(?= )|\ufffd+")


class Texts:
    def __init__(self, *, escaped: bool | None) -> None:
        """`escaped` is whether line breaks are known to be written as \\n; None leaves it to the rows."""
        self._escaped = self._may_be_json = escaped
        self._known = bool(escaped)
        self._all_bytes, self._bare_ampersands = escaped is not False, False
        self.seen = self.unreadable = False

    def see(self, cell: object) -> None:
        text, self.seen = str(cell), True
        if "\n" in text:
            self._escaped = self._known
        elif self._escaped is None and "\\n" in text and _SURE_BREAK.search(text):
            self._escaped = True
        if self._may_be_json:
            self._may_be_json = _from_json(text) is not None
        if self._all_bytes:
            self._all_bytes = bool(_PYTHON_BYTES.fullmatch(text))
        if "&" in text and "&" in _ENTITY.sub("", text):
            self._bare_ampersands = True

    def read(self, cell: object, network: Network) -> str:
        text = cell_text(cell)
        if self._may_be_json:
            text = _from_json(text) or ""
        elif self._all_bytes:
            text = _from_bytes(text)
        elif self._escaped:
            text = _BREAK.sub("\n", text)
        if "<U+" in text:
            text = _R_CHARACTER.sub(lambda code: chr(int(code[1], 16)), text)
        if "\ufffd" in text:
            text, self.unreadable = _UNREADABLE.sub("", text), True
        if "&" in text and (network == "x" or not self._bare_ampersands):
            text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
        return text.strip()


def unquoted(cell: object) -> object:
    """A tool that escapes its text may have written every cell as JSON."""
    if isinstance(cell, list):
        return list(map(unquoted, cell))
    return (_from_json(cell) or cell) if isinstance(cell, str) and cell.startswith('"') else cell


def _from_json(text: str) -> str | None:
    with suppress(ValueError):
        return str(json.loads(text)) if text.startswith('"') else None
    return None


def _from_bytes(text: str) -> str:
    """A script printed its encoded text, as in `b'caf\\xc3\\xa9'`."""
    with suppress(ValueError, SyntaxError, AttributeError, RecursionError), warnings.catch_warnings(action="ignore"):
        return str(ast.literal_eval(text).decode(errors="replace"))
    return text
