"""The escapes in X's exports and API, and those that a terminal would obey."""

import re

_CONTROLS = re.compile("[\0-\b\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def unescape(text: str) -> str:
    """X escapes these three and nothing else."""
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&") if "&" in text else text


def printable(text: str) -> str:
    """With control codes written out, so that a terminal shows them and obeys none. Line breaks and tabs stay."""
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)
