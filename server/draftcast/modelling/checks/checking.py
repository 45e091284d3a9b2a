"""Runs every check on a draft."""

from dataclasses import dataclass

from draftcast.modelling.checks.familiarity import Familiarity
from draftcast.modelling.checks.hostility import hostile_spans
from draftcast.modelling.checks.lexicon import Span
from draftcast.modelling.checks.placeholders import placeholder_spans
from draftcast.plugin import Array
from draftcast.posts import Draft
from draftcast.text.lengths import length_on

MOST_QUOTED = 3


@dataclass(frozen=True)
class Check:
    code: str
    text: str


def check(draft: Draft, familiarity: Familiarity, vector: Array | None = None) -> list[Check]:
    """`vector` is the draft's, made like those that `familiarity` was given."""
    found = {
        "placeholder": _placeholder(draft.text),
        "hostile": _hostile(draft.text),
        "too_long": too_long(draft),
        "unfamiliar": _unfamiliar(draft, familiarity, vector),
    }
    return [Check(code, text) for code, text in found.items() if text]


def too_long(draft: Draft) -> str | None:
    """Unknown without an author's network."""
    length = length_on(draft.author.network, draft.text) if draft.author else None
    if length is None or length.fits:
        return None
    return f"This is {length.used - length.limit:,} over the usual limit of {length.limit} characters."


def quoted(text: str, spans: list[Span]) -> str:
    pieces = list(dict.fromkeys(text[start:end] for start, end in spans))
    return ", ".join(f"“{piece}”" for piece in pieces[:MOST_QUOTED])


def _placeholder(text: str) -> str | None:
    spans = placeholder_spans(text)
    return f"Fill in or remove {quoted(text, spans)} before you post." if spans else None


def _hostile(text: str) -> str | None:
    spans = hostile_spans(text)
    return (
        f"This may read as hostile: {quoted(text, spans)}. The score does not count what that costs." if spans else None
    )


def _unfamiliar(draft: Draft, familiarity: Familiarity, vector: Array | None) -> str | None:
    if language := familiarity.new_language(draft):
        return f"You have hardly posted in {language.name}, so this score is a guess."
    if familiarity.is_new_subject(draft, vector):
        return "This is unlike anything you have posted, so its score is a guess."
    return None
