"""A text taken apart, so that the guard can compare what two of them say."""

import unicodedata
from dataclasses import dataclass
from functools import cache, cached_property

import regex

from draftcast.modelling.rewrites.figures import Figure, figures_in
from draftcast.modelling.rewrites.signals import SIGNALS
from draftcast.posts import Draft
from draftcast.text import Token

_SENTENCE_ENDS, _CLAUSE_ENDS = set(".!?:…。！？：¡¿•|"), set(",;()—–，、；（）")
_QUOTES = set("\"“”«»„'‘’")
_ENDING = regex.compile(r"['’](?:s|d|ll|re|ve|m)$|n['’]t$|^(?:[cdjlmnst]|qu|[dn]ell|all|un)['’]")
_KANA = regex.compile(r"\p{Hiragana}+")
_HASHTAG_PART = regex.compile(r"\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+")
NOUNS_IN_CAPITALS = ("de", "lb")


@dataclass(frozen=True)
class Word:
    text: str  # as written
    key: str  # in lower case, without an ending such as 's
    start: int
    clause: int
    is_name: bool  # by its capitals, or as a mention
    is_figure: bool
    is_content: bool  # not a small word, a figure or a mention


class Reading:
    def __init__(self, draft: Draft, language: str) -> None:
        self.draft, self.language = draft, language
        letters = list(draft.text)
        for token in draft.tokens:
            if token.kind in ("link", "mention"):
                letters[token.start : token.end] = " " * len(token.text)
        self.prose = "".join(letters)  # blank where links and mentions were

    def tokens(self, kind: str) -> list[Token]:
        return [token for token in self.draft.tokens if token.kind == kind]

    def signals(self, name: str) -> list[str]:
        """What it has of one list in signals.toml."""
        return [match[0] for match in SIGNALS.pattern(name, self.language).finditer(self._literal)]

    def stating(self, keys: set[str]) -> set[str]:
        """Those that state something, and that no other part of the guard judges."""
        names = ("filler", "doubt", "total", "condition", "free", "below", "barely", *SIGNALS.names("day_"))
        keys = keys - {
            key for key in keys for it in self.figures if it.unit and SIGNALS.pattern(it.unit).fullmatch(key)
        }
        return {key for key in keys if not any(SIGNALS.pattern(name, self.language).fullmatch(key) for name in names)}

    def without(self, key: str) -> str:
        """Its prose, less one word."""
        text = self.prose
        for word in self.words:
            if word.key == key and text.startswith(word.text, word.start):
                text = text[: word.start] + " " * len(word.text) + text[word.start + len(word.text) :]
        return " ".join(text.split())

    def among(self, keys: list[str], name: str) -> list[int]:
        """The places of those that are in one list."""
        return [place for place, key in enumerate(keys) if SIGNALS.pattern(name, self.language).fullmatch(key)]

    def may_be_name(self, key: str) -> bool:
        """Where capitals do not tell: in German, and in scripts that have none."""
        capitals = self.language in NOUNS_IN_CAPITALS
        return key == key.upper() or (capitals and any(it.key == key and it.text.istitle() for it in self.words))

    def negated_clauses(self) -> list[list[Word]]:
        places = [match.start() for match in SIGNALS.pattern("negation", self.language).finditer(self._literal)]
        clauses = {word.clause for word in self.words for at in places if 0 <= at - word.start < len(word.text)}
        return [[word for word in self.words if word.clause == clause] for clause in sorted(clauses)]

    @cached_property
    def tags(self) -> set[str]:
        """Its hashtags as plain words."""
        return {fold(token.text[1:]) for token in self.tokens("hashtag")}

    @cached_property
    def figures(self) -> list[Figure]:
        return figures_in(self.prose, self.language)

    @cached_property
    def words(self) -> list[Word]:
        """With its numbers, mentions and the words of its hashtags."""
        in_figures = {place for figure in self.figures if not figure.vague for place in range(*figure.span)}
        words, clause, opening, done = [], 0, True, 0
        shouting = self.prose.isupper() or self.prose.istitle()
        for token in self.draft.tokens:
            if "\n" in self.draft.text[done : token.start] or token.kind in ("emoji", "link"):
                clause, opening = clause + 1, True
            done = token.end
            if token.kind == "punctuation":
                dash = token.text == "-" and self.draft.text[token.start - 1 : token.start].isspace()
                clause += dash or token.text in _SENTENCE_ENDS | _CLAUSE_ENDS
                opening |= dash or token.text in _SENTENCE_ENDS | _QUOTES | {"—"}
            elif token.kind not in ("emoji", "link"):
                for part in _HASHTAG_PART.findall(token.text) if token.kind == "hashtag" else [token.text]:
                    key = _ENDING.sub("", fold(part)) or fold(part)
                    figure = token.start in in_figures
                    content = token.kind in ("word", "hashtag") and not figure and not self._is_small(key)
                    clause += bool(SIGNALS.pattern("contrast", self.language).fullmatch(key))
                    named = content and token.kind == "word" and not shouting and self._is_name(part, opening)
                    words.append(
                        Word(part, key, token.start, clause, named or token.kind == "mention", figure, content)
                    )
                opening = False
        return words

    @cached_property
    def _literal(self) -> str:
        """Without idioms such as "don't miss"."""
        return SIGNALS.pattern("idiom", self.language).sub(lambda match: " " * len(match[0]), self.prose)

    def _is_small(self, key: str) -> bool:
        listed = SIGNALS.pattern("small", self.language).fullmatch(key) or key in _stop_words(self.language)
        return bool(listed or _KANA.fullmatch(key) or (len(key) == 1 and key.isascii()))

    def _is_name(self, word: str, opening: bool) -> bool:
        if word.isupper() and len(word) > 4:  # for emphasis
            return False
        inner_capital = any(map(str.isupper, word[1:]))
        return inner_capital or (word[0].isupper() and not opening and self.language not in NOUNS_IN_CAPITALS)


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


@cache
def _stop_words(language: str) -> frozenset[str]:
    """The library's lists have negations, so a language uses its own only if those are checked apart.

    Its English list has words such as "free" and "work", so signals.toml has a shorter one.
    """
    from stop_words import safe_get_stop_words  # type: ignore[import-untyped]

    usable = SIGNALS.has("negation", language) and not SIGNALS.has("small", language)
    return frozenset(map(fold, safe_get_stop_words(language)) if usable else ())
