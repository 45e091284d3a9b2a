"""Faults that can be seen by comparing like with like: links, mentions, figures, names, negations and hedges."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, pairwise, product
from typing import NamedTuple

import regex

from draftcast.modelling.rewrites.figures import Figure
from draftcast.modelling.rewrites.reading import Reading, Word, fold
from draftcast.modelling.rewrites.signals import SIGNALS
from draftcast.modelling.rewrites.stems import negates, same_stem

STRENGTHS = {
    "doubt": "how sure the draft is",
    "condition": "a condition",
    "total": "how much the draft claims",
    "record": "how much the draft claims",
    "against": "who is on which side",
    "barely": "what happened",
    "only": "how much the draft claims",
    "free": "the price",
}
_TIMES = [f"unit_{name}" for name in ("minute", "hour", "day", "week", "month", "year")]
OPPOSITES = (
    ("up", "down"),
    ("before", "after"),
    ("now", "soon"),
    ("few", "many"),
    ("optional", "required"),
    ("he", "she"),
    *combinations(_TIMES, 2),
)
_LISTING = regex.compile(
    r"\s*(?:and|or|of|de|&|und|oder|[yeo]|et|ou|en|и|と|和)?\s*"
)  # between words that may change places


def changed_facts(draft: Reading, rewrite: Reading) -> Iterator[str]:
    for find in (_addresses, _hashtags, _figures, _days, _names, _negations, _strengths):
        for verb, one, other in (("adds", rewrite, draft), ("drops", draft, rewrite)):
            yield from (f"It {verb} {what}." for what in find(one, other))
    yield from _moved_negation(draft, rewrite)
    yield from _opposites(draft, rewrite)
    yield from _swaps(draft, rewrite)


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
    for word in one.words:
        named = word.is_name and word.is_content and one.stating({word.key}) and word.key not in other.tags
        if named and not any(same_stem(word.key, it.key, name=True) for it in other.words):
            yield f"the name “{word.text}”"


def _negations(one: Reading, other: Reading) -> Iterator[str]:
    if len(one.negated_clauses()) > len(other.negated_clauses()):
        yield f"a negation, “{one.signals('negation')[-1]}”"


def _strengths(one: Reading, other: Reading) -> Iterator[str]:
    for name, what in STRENGTHS.items():
        asked = name in ("doubt", "condition") and other.prose.count("?") > one.prose.count("?")
        if (found := one.signals(name)) and not other.signals(name) and not asked:
            yield f"“{found[0]}”, which changes {what}"


def _moved_negation(draft: Reading, rewrite: Reading) -> Iterator[str]:
    shared = {word.key for word in draft.words if word.is_content} & {word.key for word in rewrite.words}
    before, after = ({word.key for words in it.negated_clauses() for word in words} & shared for it in (draft, rewrite))
    if before - after and after - before:
        yield "It moves a negation to something else."


def _opposites(draft: Reading, rewrite: Reading) -> Iterator[str]:
    before, after = ({word.key for word in each.words} for each in (draft, rewrite))
    for old, new in product(sorted(before - after), sorted(after - before)):
        if negates(old, new):
            yield f"It turns “{old}” into “{new}”."
    for sides in OPPOSITES:
        for side, opposite in (sides, sides[::-1]):
            lost, gained = _surplus(draft, rewrite, side), _surplus(rewrite, draft, opposite)
            if lost and gained:
                yield f"It turns “{lost}” into “{gained}”."


def _surplus(one: Reading, other: Reading, name: str) -> str | None:
    ones, others = ([*map(fold, each.signals(name))] for each in (one, other))
    return next((word for word in ones if word not in others), None) if len(ones) > len(others) else None


def _swaps(draft: Reading, rewrite: Reading) -> Iterator[str]:
    """Two words of one kind that have each taken the other's neighbours, as in who beat whom."""
    names = {word.key for word in draft.words + rewrite.words if word.is_name}
    before, after = _places(draft, names), _places(rewrite, names)
    moved = [(place, after[key]) for key, place in before.items() if key in after and place.beside != after[key].beside]
    for (one, one_now), (other, other_now) in combinations(moved, 2):
        in_a_list = one.word.clause == other.word.clause and _LISTING.fullmatch(draft.prose, one.end, other.word.start)
        if one.kind != other.kind or in_a_list:
            continue
        kept = len(one.beside & one_now.beside) + len(other.beside & other_now.beside)
        taken = len(one.beside & other_now.beside), len(other.beside & one_now.beside)
        if min(taken) >= 1 and sum(taken) >= kept + (3 if one.kind == "word" else 2):
            yield f"It swaps “{one.word.text}” and “{other.word.text}”."


class _Place(NamedTuple):
    word: Word
    end: int
    kind: str
    beside: set[tuple[int, str]]  # the nearest words in its clause, by how far off they are


def _places(reading: Reading, names: set[str]) -> dict[str, _Place]:
    """Of the words that it has once. A name of several words counts as its first."""
    words = reading.words[:1] + [
        word
        for last, word in pairwise(reading.words)
        if not ({last.key, word.key} <= names and last.clause == word.clause)
    ]
    uses, places = Counter(word.key for word in words), {}
    for at, word in enumerate(words):
        kind = "figure" if word.is_figure else "name" if word.key in names else "word"
        if uses[word.key] == 1 and (word.is_content or kind != "word"):
            near = [(step, words[at + step]) for step in (-2, -1, 1, 2) if 0 <= at + step < len(words)]
            beside = {(step, it.key) for step, it in near if it.clause == word.clause}
            places[word.key] = _Place(word, word.start + len(word.text), kind, beside)
    return places
