"""Whether two words say the same: as forms of one, in any language, or as everyday English synonyms."""

import unicodedata
from collections import defaultdict
from functools import cache
from pathlib import Path

import regex

_IDEOGRAPH = regex.compile(r"\p{Han}")
_INFLECTION = regex.compile(r"(?<=...)(?:(?<=(.))\1(?:ing|ed)|ing|ed|es|e|(?<!s)s)$")
_NEGATIVE_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "des", "mis", "non", "не", "nie")
_ACCENT = regex.compile("[\u0300-\u036f]")


def same_stem(one: str, other: str, *, name: bool = False) -> bool:
    """A `name` may only gain or lose an ending, since Austria is not Australia."""
    if one == other:
        return True
    if negates(one, other):
        return False
    if ideographs := set(_IDEOGRAPH.findall(one)):
        others = set(_IDEOGRAPH.findall(other))
        return bool(others) and (ideographs <= others or others <= ideographs)
    if not (one + other).isascii():  # accents shift as words inflect, and Korean joins an ending to a syllable
        one, other = (_ACCENT.sub("", unicodedata.normalize("NFD", word)) for word in (one, other))
    short, long = sorted(map(len, (one, other)))
    shared = next((place for place in range(short) if one[place] != other[place]), short)
    if name:
        return shared >= max(short - (not one.isascii()), 3) and long - shared <= 4
    compound = short >= 5 and (one in other or other in one)
    return compound or (shared == short >= 3 and long - short <= 4) or shared >= max(4, 0.6 * short)


def negates(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return len(short) > 3 and long.endswith(short) and long.removesuffix(short) in _NEGATIVE_PREFIXES


def synonym_groups(word: str, language: str) -> set[int]:
    """The lines of synonyms.txt that have it. An encoder finds these no nearer than "parents" and "teachers"."""
    return _synonyms().get(_root(word), set()) if language == "en" else set()


def _root(word: str) -> str:
    return _INFLECTION.sub("", word)


@cache
def _synonyms() -> dict[str, set[int]]:
    groups = defaultdict(set)
    for number, line in enumerate(Path(__file__).with_name("synonyms.txt").read_text(encoding="utf-8").splitlines()):
        for word in line.split():
            groups[_root(word)].add(number)
    return dict(groups)
