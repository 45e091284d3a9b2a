"""Faults that can be seen by comparing like with like: links, mentions, hashtags, figures, days and names."""

from collections.abc import Iterator

import regex

from draftcast.modelling.rewrites.figures import Figure
from draftcast.modelling.rewrites.reading import Reading, fold, key_of
from draftcast.modelling.rewrites.signals import SIGNALS

LONGEST_ENDING = 4


def changed_facts(draft: Reading, rewrite: Reading) -> Iterator[str]:
    for find in (_addresses, _hashtags, _figures, _days, _names):
        for verb, one, other in (("adds", rewrite, draft), ("drops", draft, rewrite)):
            yield from (f"It {verb} {what}." for what in find(one, other))


# Each of these yields what `one` has and `other` lacks.


def _addresses(one: Reading, other: Reading) -> Iterator[str]:
    for kind, same in (("link", str), ("mention", fold)):
        others = {same(token.text) for token in other.tokens(kind)}
        yield from (f"the {kind} {token.text}" for token in one.tokens(kind) if same(token.text) not in others)


def _hashtags(one: Reading, other: Reading) -> Iterator[str]:
    """A word may become a hashtag, and a hashtag a word."""
    others = "".join(filter(str.isalnum, fold(other.prose)))
    for token in one.tokens("hashtag"):
        tag = "".join(filter(str.isalnum, fold(token.text)))
        short_and_absent = len(tag) <= 3 and tag.isascii() and not regex.search(rf"\b{tag}\b", fold(other.prose))
        if tag not in others or short_and_absent:
            yield f"the hashtag {token.text}"


def _figures(one: Reading, other: Reading) -> Iterator[str]:
    for figure in one.figures:
        alike = [each for each in other.figures if each.value == figure.value]
        shown = one.prose[slice(*figure.span)]
        if not alike and not figure.vague:
            yield f"the number or date “{shown}”"
        elif alike and not any(_agree(figure, each) for each in alike):
            yield f"a unit or limit of “{shown}”"


def _agree(figure: Figure, other: Figure) -> bool:
    return figure.bound in (None, other.bound) and (figure.unit == other.unit or None in (figure.unit, other.unit))


def _days(one: Reading, other: Reading) -> Iterator[str]:
    for name in SIGNALS.names("day_"):
        if (found := one.signals(name)) and not other.signals(name):
            yield f"the day “{found[0]}”"


def _names(one: Reading, other: Reading) -> Iterator[str]:
    for name in one.names:
        if not any(_same_name(key_of(name), key) for key in other.keys):
            yield f"the name “{name}”"


def _same_name(one: str, other: str) -> bool:
    """It may only gain or lose an ending, or change one as Russian does, since Austria is not Australia."""
    short, long = sorted(map(len, (one, other)))
    shared = next((place for place in range(short) if one[place] != other[place]), short)
    return one == other or (shared >= max(short - (not one.isascii()), 3) and long - shared <= LONGEST_ENDING)
