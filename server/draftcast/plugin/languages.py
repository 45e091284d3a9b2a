"""Which language a text is in, by Compact Language Detector 2."""

from typing import NamedTuple

from draftcast.posts import Draft


class Language(NamedTuple):
    code: str
    name: str


# The detector confuses each of these pairs in one short post.
_AS_ONE = {
    code: Language(codes[0], name)
    for name, *codes in (
        ("English", "en", "sco"),
        ("Chinese", "zh", "zh-Hant"),
        ("Norwegian", "no", "nn"),
        ("Indonesian or Malay", "id", "ms"),
        ("Croatian or Bosnian", "hr", "bs"),
    )
    for code in codes
} | {"gl": Language("pt", "Portuguese or Galician")}


def language_of(draft: Draft, *, guess: bool = False) -> Language | None:
    """None where the draft is too short or too mixed to tell. A `guess` needs fewer words, and errs more."""
    import pycld2

    words = " ".join(token.text for token in draft.tokens if token.kind == "word")
    reliable, _, ((name, code, _, _), *_) = pycld2.detect(words, isPlainText=True, bestEffort=guess)
    if code == "un" or code.startswith(("xx", "zz")) or not reliable:
        return None
    return _AS_ONE.get(code) or Language(code, name.replace("_", " ").title())
