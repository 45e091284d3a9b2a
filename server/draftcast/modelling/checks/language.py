"""Which language a text is in, by Compact Language Detector 2."""

from typing import NamedTuple

import pycld2

from draftcast.posts import Draft

_SAME = {"zh-Hant": "zh", "nn": "no", "ms": "id", "gl": "pt", "sco": "en", "bs": "hr"}  # too alike in one short post


class Language(NamedTuple):
    code: str
    name: str


def language_of(draft: Draft, *, guess: bool = False) -> Language | None:
    """None where the draft is too short or too mixed to tell. A `guess` needs fewer words, and errs more."""
    words = " ".join(token.text for token in draft.tokens if token.kind == "word")
    reliable, _, ((name, code, _, _), *_) = pycld2.detect(words, isPlainText=True, bestEffort=guess)
    if code == "un" or code.startswith(("xx", "zz")) or not reliable:
        return None
    return Language(_SAME.get(code, code), "Chinese" if code.startswith("zh") else name.replace("_", " ").title())
