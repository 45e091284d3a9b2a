"""How easy a draft is to read, by measures that need no dictionary or syllable count."""

from collections.abc import Mapping
from math import log1p
from pathlib import Path
from typing import ClassVar

from draftcast.plugin import Draft, Family, Measures, hookimpl

SENTENCE_ENDS = frozenset(".!?…。！？؟।")
MOST_LIX = 100  # beyond the hardest prose; a script without spaces would otherwise dwarf every other draft

REASONS = {
    "lix": ("Harder to read than you usually write", "Easier to read than you usually write"),
    "long_words": ("More long words than you usually use", "Plainer words than you usually use"),
    "longest_sentence": ("It has a long sentence", "Its sentences are short"),
    "first_sentence": ("It takes a while to get to the point", "It opens with a short sentence"),
}


class Readability(Measures):
    """Björnsson's LIX (words per sentence, plus the percentage of long words), and what goes into it."""

    name = "readability"
    label = "how easy it is to read"
    reasons: ClassVar = REASONS
    may_be_unknown = tuple(REASONS)  # a draft without words is neither easy nor hard

    long_word: int = 7  # letters

    def measure(self, draft: Draft) -> Mapping[str, float | None]:
        lengths = sentence_lengths(draft)
        if not lengths:
            return dict.fromkeys(REASONS)
        long_words = sum(len(word) >= self.long_word for word in draft.words) / len(draft.words)
        return {
            "lix": min(len(draft.words) / len(lengths) + 100 * long_words, MOST_LIX),
            "long_words": long_words,
            "longest_sentence": log1p(max(lengths)),
            "first_sentence": log1p(lengths[0]),
        }


def sentence_lengths(draft: Draft) -> list[int]:
    """In words. A line break ends a sentence too, since posts often go without full stops."""
    lengths, done = [0], 0
    for token in draft.tokens:
        if token.text in SENTENCE_ENDS or "\n" in draft.text[done : token.start]:
            lengths.append(0)
        lengths[-1] += token.kind == "word"
        done = token.end
    return [length for length in lengths if length]


@hookimpl
def draftcast_families() -> list[type[Family]]:
    return [Readability]


@hookimpl
def draftcast_recipes() -> list[Path]:
    return [Path(__file__).with_name("plain-words.toml")]
