"""Other people's text, made safe to print."""

import re

_CONTROLS = re.compile("[\0-\b\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """With control codes written out, so that a terminal shows them and obeys none. Line breaks and tabs stay."""
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)
