"""Puts the news before a short preamble, where no sentence then loses what it refers to."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from draftcast.plugin import Draft, Edit, Editor
from draftcast_plugins.editors.languages import Language, language_of, stems
from draftcast_plugins.editors.shape import Shape, Span

FEWEST_WORDS = 8  # in a sentence that can open a post
MOST_IN_PREAMBLE = 7  # words; a longer first sentence is the news itself
QUOTED_WORDS = 5


class Lead(Editor):
    name = "lead"

    def edits(self, draft: Draft, similar: Sequence[Draft]) -> Iterator[Edit]:
        shape, language = Shape(draft), language_of(draft.words)
        if language is None or len(shape.sentences) < 2 or any(token.kind == "link" for token in shape.body):
            return
        first, second, *rest = shape.sentences
        one, gap, other = draft.text[slice(*first)], draft.text[first.end : second.start], draft.text[slice(*second)]
        both_whole = all(each[0].isupper() and each[-1] in ".!" and "\n" not in each for each in (one, other))
        undisturbed = not rest or not _refers_back(shape, rest[0], language)
        if both_whole and _is_preamble(shape, first) and undisturbed and _can_open(shape, second, language):
            text = draft.text[: first.start] + other + gap + one + draft.text[second.end :]
            yield Edit(f"Lead with “{' '.join(other.split()[:QUOTED_WORDS])}…”", replace(draft, text=text))


def _is_preamble(shape: Shape, sentence: Span) -> bool:
    """A short remark that names nothing, so that no later sentence can depend on it."""
    words = shape.words_in(sentence)
    plain = all(word.kind == "word" for word in words) and all(word.text.islower() for word in words[1:])
    return plain and len(words) <= MOST_IN_PREAMBLE and set(shape.text[slice(*sentence)]).isdisjoint(":;–—")


def _can_open(shape: Shape, sentence: Span, language: Language) -> bool:
    """It names its own subject, and leans on no earlier sentence."""
    words = shape.words_in(sentence)
    named = any(
        word.kind in ("hashtag", "mention") or (word.text[0].isupper() and word.text != "I") for word in words[1:]
    )
    if len(words) < FEWEST_WORDS or not named or _refers_back(shape, sentence, language):
        return False
    opening = stems(words[0].text)[0]
    fragment = len(opening) <= 3 or opening in language.common or opening.endswith(("ing", "ed", "ly"))
    return opening in language.speakers or not fragment


def _refers_back(shape: Shape, sentence: Span, language: Language) -> bool:
    words = shape.words_in(sentence)
    if any(stem in language.referring for word in words for stem in stems(word.text)):
        return True
    return any(stems(one.text)[0] in language.articles and other.kind == "word" for one, other in pairwise(words))
