"""Finds insults, threats and swearing by lists of words. Sarcasm and polite contempt pass unseen."""

from functools import cache
from pathlib import Path

import regex

from draftcast.modelling.checks.lexicon import Lexicon, Span
from draftcast.text import tokenise

REACH, WORDS_BETWEEN = 32, 3  # how far before a word its target is sought, in characters and in words

_CLAUSE_END = regex.compile(r"[.!?;:,\n。！？，、]")
_MENTIONED = regex.compile(r"@[\w.]+\s+(?:is|are|ist|es|est|é|è)\b")


def hostile_spans(text: str) -> list[Span]:
    """Wording that attacks somebody other than the author, in order."""
    insults = [span for span in _found("hostile", text) if _target(text, span) != "oneself"]
    aimed = [span for span in _found("harsh", text) if _target(text, span) == "others"]
    return _merged(insults + aimed)


def harsh_spans(text: str) -> list[Span]:
    """All that is hostile, and swearing or scorn whoever it is aimed at. None of it may be recommended."""
    return _merged(_found("hostile", text) + _found("harsh", text))


def _found(name: str, text: str) -> list[Span]:
    spans = [match.span() for match in _lexicon().pattern(name).finditer(text)]
    addresses = [token for token in tokenise(text) if token.kind in ("link", "mention")] if spans else []
    inside = {place for token in addresses for place in range(token.start, token.end)}
    return [span for span in spans if span[0] not in inside]


def _target(text: str, span: Span) -> str | None:
    """The list, `oneself` or `others`, that has the nearest person named before the span in its clause."""
    start = max(span[0] - REACH, 0)
    if _MENTIONED.search(text, start, span[0]):
        return "others"
    clause = _CLAUSE_END.split(text[start : span[0]])[-1]
    named = [
        (match.end(), name) for name in ("oneself", "others") for match in _lexicon().pattern(name).finditer(clause)
    ]
    end, name = max(named, default=(0, None))
    return name if len(clause[end:].split()) <= WORDS_BETWEEN else None


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


@cache
def _lexicon() -> Lexicon:
    return Lexicon(Path(__file__).with_name("hostile.toml"))
