"""Text as a search compares it."""

import re
import unicodedata

from draftcast.text.escapes import unescape

# The accents of Latin, Greek and Cyrillic, and the vowel points of Hebrew and Arabic. Other scripts' marks spell.
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u064b-\u0652\ufe0f]")
_LOOKALIKES = dict(zip("’‘‛ʼ`′“”„«»‐–—øłđı", "''''''\"\"\"\"\"---oldi", strict=True)) | {"æ": "ae", "œ": "oe"}
_LOOKALIKE = re.compile(f"[{''.join(_LOOKALIKES)}]")


def folded(text: str) -> str:
    """Without letter case, accents, or the style of apostrophes, quotation marks and dashes."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", unescape(text).replace("´", "'")).casefold())
    return unicodedata.normalize("NFC", _LOOKALIKE.sub(lambda found: _LOOKALIKES[found[0]], bare))
