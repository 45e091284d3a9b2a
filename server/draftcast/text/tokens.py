"""Splits a post into links, mentions, hashtags, words, numbers, emoji and punctuation."""

from typing import Literal, NamedTuple, cast

import regex

TokenKind = Literal["link", "mention", "hashtag", "word", "number", "emoji", "punctuation"]


class Token(NamedTuple):
    kind: TokenKind
    text: str
    start: int
    end: int


_TOKEN = regex.compile(
    r"""
      (?P<link>(?:https?://|www\.|pic\.twitter\.com/)[^\s<>"]*[^\s<>".,;:!?)\]'”’…])
    | (?P<mention>(?<![\w@])@\w+(?:(?:\.[a-z0-9-]+){2,}|@[a-z0-9-]+(?:\.[a-z0-9-]+)+)?)
    | (?P<hashtag>(?<![\w&])\#\w*\p{L}\w*)
    | (?P<emoji>(?=[\p{Extended_Pictographic}\p{Regional_Indicator}])\X)
    | (?P<number>\d+(?:[.,:]\d+)*(?!\w))
    | (?P<word>\w+(?:['’]\w+)*)
    | (?P<punctuation>\S)
    """,
    regex.VERBOSE | regex.IGNORECASE,
)


def tokenise(text: str) -> tuple[Token, ...]:
    return tuple(Token(cast(TokenKind, match.lastgroup), match[0], *match.span()) for match in _TOKEN.finditer(text))
