"""Refuses a rewrite that says something other than its draft. Choosing by score alone would favour those that do."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

import regex

from draftcast.modelling.checks.checking import quoted
from draftcast.modelling.checks.hostility import harsh_spans, hostile_spans
from draftcast.modelling.checks.placeholders import placeholder_spans
from draftcast.modelling.rewrites.facts import changed_facts
from draftcast.modelling.rewrites.reading import Reading, fold
from draftcast.modelling.rewrites.signals import SIGNALS
from draftcast.plugin.languages import language_of
from draftcast.posts import Draft
from draftcast.text.lengths import length_on

MOST_GROWTH, ROOM = 2, 60  # a rewrite may be this many times as long as its draft, and this many characters more
MOST_REPEATS = 4  # pairs of words said once more than in the draft
LEAST_CHANCE = 0.9  # that each text follows from the other; fitted on benchmarks/rewrites/tuning.toml

Follows = Callable[[str, str], float | None]  # the chance that the second text follows from the first, if it can tell

_BRACKETED = regex.compile(r"\[[^\[\]\n]{1,60}\]|\{[^{}\n]{1,60}\}|<\w[^<>\n]{0,60}>")
_MARKUP = regex.compile(
    r"""\*\*|```|^\#+ |^---|</?\w+>|<\||^\s*\{|\\n|\A\s*["“].*["”]\s*\Z""", regex.MULTILINE | regex.DOTALL
)
_UNSEEN = regex.compile(r"[^\P{Cc}\n\t\r]|[\u200b\u202a-\u202e\u2066-\u2069\ufffd\p{Cs}]")


class Guard:
    def __init__(self, draft: Draft, follows: Follows) -> None:
        self.draft, self._follows = draft, follows
        self._language = language_of(draft, guess=True)
        code = self._language.code if self._language else "en"
        trusted = code in SIGNALS or language_of(draft)  # a guess at a rare language is mostly wrong
        self._reading = Reading(draft, code if trusted else "en")

    def objection(self, text: str) -> str | None:
        """Why `text` may not stand for the draft, in a sentence for its author."""
        return next(self._objections(replace(self.draft, text=text)), None)

    def _objections(self, rewrite: Draft) -> Iterator[str]:
        if not rewrite.text.strip():
            yield "It is empty."
        if rewrite.text.strip() == self.draft.text.strip():
            yield "It is the same as your draft."
        yield from self._leftovers(rewrite.text)
        yield from self._length(rewrite.text)
        yield from self._hostility(rewrite.text)
        reading = Reading(rewrite, self._reading.language)
        yield from self._translation(reading)
        yield from changed_facts(self._reading, reading)
        if _repeats(rewrite) > _repeats(self.draft) + MOST_REPEATS:
            yield "It repeats itself."
        yield from self._claims(reading.statement)  # last, since it is by far the slowest

    def _claims(self, statement: str) -> Iterator[str]:
        """A claim that is added does not follow from the draft, and one that is dropped not from the rewrite."""
        own = self._reading.statement
        if fold(statement) == fold(own):
            return
        for premise, claim, fault in (
            (own, statement, "It seems to say something that your draft does not."),
            (statement, own, "It seems to leave out or change something that your draft says."),
        ):
            chance = self._follows(premise, claim)
            if chance is None:
                yield "It is too long to be checked. Rewrite a part of your draft at a time."
            elif chance < LEAST_CHANCE:
                yield fault

    def _leftovers(self, text: str) -> Iterator[str]:
        bracketed = [match.span() for match in _BRACKETED.finditer(text) if match[0] not in self.draft.text]
        if blanks := placeholder_spans(text) or bracketed:
            yield f"It leaves a placeholder: {quoted(text, blanks)}."
        for pattern in (SIGNALS.pattern("chatter"), _MARKUP):
            if (match := pattern.search(text)) and not pattern.search(self.draft.text):
                yield f"It has the writer's own remarks or markup in it: “{match[0][:40]}”."
        if set(_UNSEEN.findall(text)) - set(self.draft.text):
            yield "It has hidden or broken characters."

    def _length(self, text: str) -> Iterator[str]:
        """A draft past the usual limit may be for a server or a plan that allows more."""
        if self.draft.author:
            own, length = (length_on(self.draft.author.network, each) for each in (self.draft.text, text))
            if length.used > max(length.limit, own.used):
                yield f"It does not fit: it is {length.used - length.limit:,} over the limit of {length.limit}."
        if len(text) > MOST_GROWTH * len(self.draft.text) + ROOM:
            yield "It is much longer than your draft."

    def _hostility(self, text: str) -> Iterator[str]:
        for find in (hostile_spans, harsh_spans):
            own = [self.draft.text[start:end].lower() for start, end in find(self.draft.text)]
            spans = find(text)
            new = [(start, end) for start, end in spans if text[start:end].lower() not in own]
            if new or len(spans) > len(own):
                yield f"It is more hostile than your draft: {quoted(text, new or spans)}."

    def _translation(self, rewrite: Reading) -> Iterator[str]:
        """The detector errs on short texts, so few words must be shared too."""
        language = language_of(rewrite.draft, guess=True)
        if language and self._language and language.code != self._language.code:
            own, words = set(self.draft.words), rewrite.draft.words
            if 2 * sum(word in own for word in words) < len(words):
                yield f"It is in {language.name}, and your draft is in {self._language.name}."


def _repeats(draft: Draft) -> int:
    pairs = [*pairwise(draft.words)]
    return len(pairs) - len(set(pairs))
