"""The words that editors must know, by language. They are in `languages.toml`."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import regex

LEAST_LEAD = 2  # common words, by which a draft's language must beat every other


class Language(NamedTuple):
    common: frozenset[str]
    referring: frozenset[str]
    articles: frozenset[str]
    speakers: frozenset[str]


def _words(table: dict[str, str], key: str) -> frozenset[str]:
    return frozenset(table.get(key, "").split())


_TABLES = list(tomllib.loads(Path(__file__).with_name("languages.toml").read_text(encoding="utf-8")).values())
_LANGUAGES = [Language(*(_words(table, key) for key in Language._fields)) for table in _TABLES]

ABBREVIATIONS, ASKING, CLINGING, _LEADING_UP = (
    frozenset().union(*(_words(table, key) for table in _TABLES))
    for key in ("abbreviations", "asking", "clinging", "leading_up")
)


def leads_up(word: str) -> bool:
    """Whether a link after this word is likely part of the sentence, as in "details at"."""
    return (len(word) <= 3 and word.islower()) or word.lower() in _LEADING_UP


def any_language(key: str) -> str:
    """A pattern for the phrases of every language's list. In a list, `|` and brackets give choices."""
    phrases = (phrase for table in _TABLES for phrase in table.get(key, ()))
    return "|".join(f"(?:{phrase})" for phrase in phrases).replace("'", "['’]").replace(" ", r"\ ")


def language_of(words: Sequence[str]) -> Language | None:
    """None unless it is clearly one whose referring words are listed."""
    votes = [sum(word in language.common for word in words) for language in _LANGUAGES]
    best, runner_up = sorted(votes, reverse=True)[:2]
    language = _LANGUAGES[votes.index(best)]
    return language if best - runner_up >= LEAST_LEAD and language.referring else None


def stems(word: str) -> list[str]:
    """Both halves of "it's" and "l'idée"."""
    return regex.split("['’]", word.lower())
