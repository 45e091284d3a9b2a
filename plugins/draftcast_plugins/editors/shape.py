"""Where a draft's sentences end, and which links and hashtags close it, in any script. A doubtful end is none."""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import regex

from draftcast.plugin import Draft, Token
from draftcast_plugins.editors.languages import ABBREVIATIONS

_POINTING = r"[→⇒»➡➔➜▶►⏩👉👇⬇⤵🔗]\p{Emoji_Modifier}?\ufe0f?|[-=]*(?:>|&gt;)+"
_PICTURE = rf"(?!{_POINTING})[\p{{Extended_Pictographic}}\p{{Emoji_Modifier}}\p{{Regional_Indicator}}\u200d\ufe0f]"
_CLOSER = r"""["”“’»)」』）]"""
_STOP = rf"(?:(?<![.…])\.|[!?؟۔।።。！？]){_CLOSER}{{0,2}}"
# A mark, with any emoji that follow it. Scripts without spaces need none before the next sentence.
_SENTENCE_END = regex.compile(
    rf"{_STOP}(?:\ ?(?:{_PICTURE})++)?+(?:\s++|(?<=[。！？]{_CLOSER}?))(?=[¿¡“\"„«「]?[\p{{Lu}}\p{{Lo}}@\#])"
)
_ENDED = regex.compile(rf"(?r)(?:{_STOP}|{_PICTURE}|[:;]-?[)D]|\.\.\.|…)$")
_ARROW = regex.compile(rf"(?r)(?:{_POINTING})+$")
_ENCLOSED = regex.compile(r"""["“„«][^"“”»]*+["“”»]?|‘[^’]*+’|[「『][^」』]*+|[(（\[][^)）\]]*+|`[^`]*+`""")
_ATTACHED = regex.compile(r"pic\.(?:twitter|x)\.com/|(?:twitter|x)\.com/\w+/status")


class Span(NamedTuple):
    start: int
    end: int


class Shape:
    """A draft is a body of sentences, then a tail of links and hashtags."""

    def __init__(self, draft: Draft) -> None:
        self.text, self.tokens = draft.text, draft.tokens
        first = len(self.tokens)
        while first and self.tokens[first - 1].kind in ("hashtag", "link"):
            first -= 1
        self.body, self.tail = self.tokens[:first], self.tokens[first:]
        self.body_end = self.body[-1].end if self.body else 0

    @cached_property
    def ended(self) -> bool:
        """Whether the body's last sentence is over. If not, the tail may begin with its last word."""
        return bool(self.body) and (
            self.ends_at(self.body_end) or (bool(self.tail) and "\n" in self.text[self.body_end : self.tail[0].start])
        )

    @cached_property
    def sentences(self) -> list[Span]:
        """Of the body."""
        ends = [it for it in _SENTENCE_END.finditer(self.text, 0, self.body_end) if self._is_end(it.start())]
        starts = [self.tokens[0].start if self.tokens else 0, *(each.end() for each in ends)]
        return [
            Span(start, start + len(self.text[start:end].rstrip())) for start, end in pairwise([*starts, self.body_end])
        ]

    @cached_property
    def closing_hashtags(self) -> list[Token]:
        """Those that are surely no part of a sentence."""
        if not self.body:
            return []
        kinds = [token.kind for token in self.tail]
        first = 0 if self.ended else kinds.index("link") if "link" in kinds else len(kinds)
        return [token for token in self.tail[first:] if token.kind == "hashtag"]

    def ends_at(self, position: int) -> bool:
        """Whether a sentence is over at that point, by a mark or an emoji."""
        return bool(_ENDED.match(self.text, 0, position))

    def arrow_before(self, position: int) -> int | None:
        """Where an arrow starts that points to what follows."""
        arrow = _ARROW.match(self.text[:position].rstrip(" "))
        return arrow.start() if arrow else None

    def is_enclosed(self, position: int) -> bool:
        """In quotation marks, brackets or code, which are left whole."""
        return any(start < position < end for start, end in self._enclosures)

    def words_in(self, span: Span) -> list[Token]:
        said = ("word", "number", "hashtag", "mention")
        return [token for token in self.tokens if span.start <= token.start < span.end and token.kind in said]

    @cached_property
    def _enclosures(self) -> list[tuple[int, int]]:
        return [each.span() for each in _ENCLOSED.finditer(self.text)]

    def _is_end(self, mark: int) -> bool:
        last = next((token for token in reversed(self.tokens) if token.start < mark), None)
        if last is None or last.end > mark or self.is_enclosed(mark + 1):
            return False
        if self.text[mark] != ".":
            return last.text != "Yahoo"
        if last.kind == "number":
            return len(last.text) == 4  # a year; others may be ordinals or a list's
        short_title = last.text.istitle() and len(last.text) <= 4
        return last.kind != "word" or not (short_title or len(last.text) == 1 or last.text.lower() in ABBREVIATIONS)


def is_attachment(link: Token, draft: Draft) -> bool:
    """An exported post's last link may stand for its image or its quoted post."""
    wrapped = "//t.co/" in link.text and bool(draft.has_media or draft.is_quote)
    return link.end == len(draft.text.rstrip()) and (wrapped or bool(_ATTACHED.search(link.text)))
