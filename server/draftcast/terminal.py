"""Other people's text, made safe to print."""

import io
import os
import re
import sys

_CONTROLS = re.compile("[\0-\b\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """With control codes written out, so that a terminal shows them and obeys none. Line breaks and tabs stay."""
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)


def accept_any_text() -> None:
    """A file or a pipe gets UTF-8, which Windows would not choose. A terminal writes out what it cannot show."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # as under Windows' pythonw
            setattr(sys, name, open(os.devnull, "w"))  # noqa: PTH123, SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")
