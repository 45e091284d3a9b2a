"""What a reader sees of a post at a glance, and how to say that a draft has it or lacks it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from draftcast.normalising import has_link
from draftcast.posts import Draft

MANY = 3  # hashtags or mentions


class Format(NamedTuple):
    name: str
    subject: str  # what it is about; advice names each subject once
    posts: str  # follows "Your posts"
    having: str  # of a draft
    lacking: str | None  # None where an author could not simply add it


MEDIA = Format("An image or video", "media", "with an image or video", "This has one.", "This has none.")
LINK = Format("A link", "link", "with a link", "This has one.", "This has none.")
HASHTAG = Format("A hashtag", "hashtags", "with a hashtag", "This has one.", "This has none.")
HASHTAGS = Format("Three or more hashtags", "hashtags", "with three or more hashtags", "This has that many.", None)
MENTION = Format("A mention", "mentions", "that mention someone", "This one does.", "This one does not.")
MENTIONS = Format("Three or more mentions", "mentions", "with three or more mentions", "This has that many.", None)
OPENING_MENTION = Format("Opening with a mention", "mentions", "that open with a mention", "This one does.", None)
QUOTE = Format("Quoting a post", "quote", "that quote another post", "This one does.", None)
QUOTATION = Format("Quotation marks", "quotation", "with words in quotation marks", "This has some.", "This has none.")
QUESTION = Format("A question", "question", "that ask a question", "This one does.", "This one does not.")
EXCLAMATION = Format("An exclamation", "exclamation", "with an exclamation mark", "This has one.", "This has none.")
ELLIPSIS = Format("An ellipsis", "ellipsis", "with an ellipsis", "This has one.", None)
NUMBER = Format("A number", "number", "with a figure or a date", "This has one.", "This has none.")
EMOJI = Format("Emoji", "emoji", "with emoji", "This has some.", "This has none.")
LINE_BREAKS = Format("Line breaks", "layout", "with line breaks", "This has some.", "This has none.")


class Formats:
    """Short and long are by one author's own posts."""

    def __init__(self, posts: Sequence[Draft]) -> None:
        lengths = [len(post.words) for post in posts] or [0]
        self._short, self._long = short, long = np.quantile(lengths, [0.25, 0.75], method="nearest").tolist()
        self._under = Format(f"Under {short} words", "length", f"of under {short} words", "This is that short.", None)
        self._over = Format(
            f"Over {long} words", "length", f"of over {long} words", "This is that long.", "This is shorter."
        )

    def named(self, name: str) -> Format:
        return next(each for each in self.of(Draft("")) if each.name == name)

    def of(self, typed: Draft) -> dict[Format, bool | None]:
        """None where it is unknown."""
        kinds = Counter(token.kind for token in typed.tokens)
        marks = {token.text for token in typed.tokens if token.kind == "punctuation"}
        return {
            MEDIA: typed.has_media,
            LINK: has_link(typed),
            HASHTAG: kinds["hashtag"] > 0,
            HASHTAGS: kinds["hashtag"] >= MANY,
            MENTION: kinds["mention"] > 0,
            MENTIONS: kinds["mention"] >= MANY,
            OPENING_MENTION: next((it.kind for it in typed.tokens if it.kind != "punctuation"), "") == "mention",
            QUOTE: typed.is_quote,
            QUOTATION: not marks.isdisjoint('"“„«「『'),
            QUESTION: not marks.isdisjoint("?？؟"),
            EXCLAMATION: not marks.isdisjoint("!！"),
            ELLIPSIS: "…" in marks or "..." in typed.text,
            NUMBER: kinds["number"] > 0,
            EMOJI: kinds["emoji"] > 0,
            LINE_BREAKS: "\n" in typed.text,
            self._under: len(typed.words) < self._short,
            self._over: len(typed.words) > self._long,
        }
