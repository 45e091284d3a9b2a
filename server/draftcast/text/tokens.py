"""Splits a post into links, mentions, hashtags, words, numbers, emoji and punctuation."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

import regex

from draftcast.text.links import BEFORE_MENTION, find_addresses

TokenKind = Literal["link", "mention", "hashtag", "word", "number", "emoji", "punctuation"]


class Token(NamedTuple):
    kind: TokenKind
    text: str
    start: int
    end: int


_PICTURE = r"\p{Extended_Pictographic}[\p{Emoji_Modifier}\ufe0e\ufe0f\U000e0020-\U000e007f]*+"
_IN_HASHTAG = r"[\w\ua67e\u05be\u05f3\u05f4\uff5e\u301c\u309b\u309c\u30a0\u30fb\u3003\u0f0b\u0f0c\u00b7]"
_TOKEN = regex.compile(
    rf"""
      (?P<word>[^\W\d\p{{M}}\p{{Cf}}\p{{Extended_Pictographic}}]\w*+(?:['’]\w++)*+)
    | (?P<emoji>{_PICTURE}(?:\u200d{_PICTURE})*+ | \p{{Regional_Indicator}}{{1,2}} | [0-9\#*]\ufe0f?\u20e3)
    | (?P<number>\d++(?:[.,:]\d++)*(?!\w))
    | (?P<word>\d\w*+(?:['’]\w++)*+)
    | (?P<mention>(?=[@＠]){BEFORE_MENTION}[@＠]
        (?: [A-Za-z0-9_][A-Za-z0-9_.-]{{0,63}}+@[A-Za-z0-9-]++(?:\.[A-Za-z0-9-]++)++
          | [A-Za-z0-9_]++(?![@＠À-ÖØ-öø-ɏ]|://) ))
    | (?P<hashtag>[\#＃](?<!(?![\ufe0e\ufe0f])[\w&].)(?={_IN_HASHTAG}*?[\p{{L}}\p{{M}}]){_IN_HASHTAG}++(?![\#＃]|://))
    | (?P<punctuation>[^\s\p{{Cf}}\p{{M}}])
    """,
    regex.VERBOSE,
)
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=Complex_Context}]")  # Thai and its kin
_shared = lru_cache(maxsize=1 << 16)(str)  # one copy of each common word, however many posts hold it


def tokenise(text: str) -> tuple[Token, ...]:
    """Spaces and invisible marks belong to no token."""
    tokens: list[Token] = []
    done = 0
    for kind, start, end in find_addresses(text):
        tokens += _between(text, done, start)
        tokens.append(Token(kind, text[start:end], start, end))
        done = end
    tokens += _between(text, done, len(text))
    if text.isascii() or not _UNSPACED.search(text):
        return tuple(tokens)
    return tuple(word for token in tokens for word in _split_unspaced(token))


def _split_unspaced(token: Token) -> Iterator[Token]:
    """Japanese, Chinese and Thai put no spaces between words, so ICU's dictionaries find them."""
    if token.kind != "word" or not _UNSPACED.search(token.text):
        yield token
        return
    from icu4py.breakers import WordBreaker

    start = token.start
    for word in WordBreaker(token.text, "und"):
        yield Token("number" if word.isdecimal() else "word", _shared(word), start, start + len(word))
        start += len(word)


def _between(text: str, start: int, end: int) -> list[Token]:
    new = tuple.__new__  # half the cost of calling Token, on the hot path of scoring
    return [
        new(Token, (match.lastgroup, _shared(found) if len(found := match[0]) < 20 else found, *match.span()))
        for match in _TOKEN.finditer(text, start, end, concurrent=False)  # or each token would release the GIL
    ]
