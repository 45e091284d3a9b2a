"""A text taken apart, so that the guard can compare what two of them say."""

import unicodedata
from functools import cached_property

import regex

from draftcast.modelling.rewrites.figures import Figure, figures_in
from draftcast.modelling.rewrites.signals import SIGNALS
from draftcast.posts import Draft
from draftcast.text import Token
from draftcast.text.grammar import STOP_WORDS

_OPENERS = set(".!?:…。！？：¡¿•|—\"“”«»„'‘’")  # a capital after one of these need not mark a name
_ENDING = regex.compile(r"['’](?:s|d|ll|re|ve|m)$|n['’]t$|^(?:[cdjlmnst]|qu|[dn]ell|all|un)['’]")
_HASHTAG_PART = regex.compile(r"\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+")
NOUNS_IN_CAPITALS = ("de", "lb")
LONGEST_ACRONYM = 4  # a longer word in capitals is there for emphasis


class Reading:
    def __init__(self, draft: Draft, language: str) -> None:
        self.draft, self.language = draft, language
        self.prose = self._without("link", "mention")

    def tokens(self, kind: str) -> list[Token]:
        return [token for token in self.draft.tokens if token.kind == kind]

    def signals(self, name: str) -> list[str]:
        """What it has of one list in signals.toml."""
        return [match[0] for match in SIGNALS.pattern(name, self.language).finditer(self.prose)]

    @cached_property
    def statement(self) -> str:
        """As the entailment model reads it."""
        return " ".join(self._without("link", "emoji").split())

    @cached_property
    def figures(self) -> list[Figure]:
        return figures_in(self.prose, self.language)

    @cached_property
    def keys(self) -> set[str]:
        """Its words, with its mentions, its hashtags and their parts."""
        tags = [token.text[1:] for token in self.tokens("hashtag") + self.tokens("mention")]
        words = [token.text for token in self.tokens("word")]
        return {*map(key_of, words + tags + _HASHTAG_PART.findall(" ".join(tags)))}

    @cached_property
    def names(self) -> list[str]:
        """By their capitals. Months, days and units are compared as figures."""
        if self.prose.isupper() or self.prose.istitle():
            return []
        names, opening, done = [], True, 0
        for token in self.draft.tokens:
            opening |= "\n" in self.draft.text[done : token.start]
            done = token.end
            if token.kind == "word" and self._is_name(token, opening):
                names.append(token.text)
            if token.kind == "punctuation":
                dash = token.text == "-" and self.draft.text[token.start - 1 : token.start].isspace()
                opening |= dash or token.text in _OPENERS
            else:
                opening = token.kind in ("emoji", "link")
        return names

    def _is_name(self, token: Token, opening: bool) -> bool:
        word, key = token.text, key_of(token.text)
        lists = ("not_names", *SIGNALS.names("day_"), *SIGNALS.names("unit_"))
        listed = key in STOP_WORDS or any(SIGNALS.pattern(name, self.language).fullmatch(key) for name in lists)
        if len(key) == 1 or listed or any(token.start in range(*it.span) for it in self.figures):
            return False
        if word.isupper():
            return len(word) <= LONGEST_ACRONYM
        inner_capital = any(map(str.isupper, word[1:]))
        return inner_capital or (word[0].isupper() and not opening and self.language not in NOUNS_IN_CAPITALS)

    def _without(self, *kinds: str) -> str:
        """Blank where those tokens were."""
        letters = list(self.draft.text)
        for token in self.draft.tokens:
            if token.kind in kinds:
                letters[token.start : token.end] = " " * len(token.text)
        return "".join(letters)


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def key_of(word: str) -> str:
    """In lower case, without an ending such as 's."""
    return _ENDING.sub("", fold(word)) or fold(word)
