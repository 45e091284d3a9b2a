"""Mends capitals and marks, where that brings a draft in line with itself or with how its author writes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from statistics import fmean

import regex

from draftcast.plugin import STOP_WORDS, Draft, Edit, Editor, Post
from draftcast_plugins.editors.languages import ASKING, any_language, leads_up
from draftcast_plugins.editors.shape import Shape, Span
from draftcast_plugins.editors.splicing import capitalised, spliced

HABIT = 0.6  # of an author's posts, for a way of writing to be theirs
LATEST_POSTS = 200
FEWEST_WORDS = 5  # in a sentence, rather than a caption

_PILED_MARKS = regex.compile(r"(?<=\w)([!?！？])\1++(?![!?！？])")
_FULL_STOPS = {  # by how a draft ends. Thai and its kin have none
    "。": regex.compile(r"(?r)[\p{Han}\p{Hiragana}\p{Katakana}]$"),
    "।": regex.compile(r"(?r)[\p{Devanagari}\p{Bengali}]$"),
    ".": regex.compile(r"(?r)\s[\p{Latin}\p{Cyrillic}\p{Greek}\p{Hangul}\p{Arabic}\p{Hebrew}'’]+$"),
}


class Punctuate(Editor):
    name = "punctuate"

    def fit(self, posts: Sequence[Post]) -> None:
        openings = [
            post.tokens[0].text for post in posts if post.words and post.text[0].lower() != post.text[0].upper()
        ]
        self.capitals_ = {word for word in openings if word[0].isupper()}
        self.opens_with_capital_ = fmean([word[0].isupper() for word in openings] or [0]) >= HABIT
        shapes = [shape for post in posts[-LATEST_POSTS:] if (shape := Shape(post)).body]
        self.ends_with_mark_ = (
            fmean([shape.body[-1].kind in ("punctuation", "emoji") for shape in shapes] or [0]) >= HABIT
        )

    def edits(self, draft: Draft, similar: Sequence[Draft]) -> Iterator[Edit]:
        shape, opened = Shape(draft), replace(draft, text=capitalised(draft.text))
        if not shape.body:
            return
        if self.opens_with_capital_ and opened.text != draft.text and opened.tokens[0].text in self.capitals_:
            yield Edit("Open with a capital", opened)
        if (piled := _PILED_MARKS.search(draft.text)) and not shape.is_enclosed(piled.start()):
            yield Edit(f"Write one “{piled[1]}” for “{piled[0]}”", spliced(draft, *piled.span(), piled[1]))
        if cheer := next((it for it in shape.sentences if _cheer().fullmatch(draft.text, *it)), None):
            yield Edit("Cheer with an exclamation mark", spliced(draft, cheer.end - 1, cheer.end, "!"))
        yield from self._closed(draft, shape)

    def _closed(self, draft: Draft, shape: Shape) -> Iterator[Edit]:
        body = draft.text[: shape.body_end]
        end = len(body.removesuffix("..."))
        trails_off = end < len(body)
        last = next((token for token in shape.body if token.end == end and token.kind == "word"), None)
        mark = next((mark for mark, ending in _FULL_STOPS.items() if ending.match(body, 0, end)), None)
        touched = draft.text[shape.body_end : shape.body_end + 1].strip()  # by a link or a hashtag
        if last is None or mark is None or touched or not _is_statement(shape, end):
            return
        following = shape.tail[0] if shape.tail and "\n" not in draft.text[end : shape.tail[0].start] else None
        runs_on = following and (following.kind == "hashtag" or leads_up(last.text))
        expected = self.ends_with_mark_ or (len(shape.sentences) > 1 and "\n" not in body)
        if trails_off and last.text.lower() not in STOP_WORDS and body.count("...") == 1:
            yield Edit("End with a full stop, not “...”", spliced(draft, end, shape.body_end, mark))
        elif expected and not (trails_off or runs_on):
            yield Edit("End the last sentence with a full stop", spliced(draft, end, end, mark))


def _is_statement(shape: Shape, end: int) -> bool:
    """Of the last sentence: not a question, a title, a list's item or a credit."""
    line = shape.text.rfind("\n", 0, end) + 1
    span = Span(max(shape.sentences[-1].start, line), end)
    said, words = shape.text[span.start : end], shape.words_in(span)
    if len(words) < FEWEST_WORDS or words[0].start != span.start or said[0].islower() or shape.is_enclosed(end - 1):
        return False
    title = sum(word.text[0].isupper() for word in words[1:]) >= 0.6 * len(words[1:])
    asks = any(word.text.lower() in ASKING for word in (words[0], words[-1]))
    return not (title or asks or regex.search(r"[:|?¿？]|\s[-–—]\s|://", said))


@cache
def _cheer() -> "regex.Pattern[str]":
    return regex.compile(rf"(?:{any_language('cheers')})\b[^.!?\n]{{0,100}}\.", regex.IGNORECASE)
