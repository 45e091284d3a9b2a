"""Lists of words and phrases in several languages, kept in TOML files with a table for each language."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

Span = tuple[int, int]  # in code points

_SPACED = r"[^\W\u0e00-\u0e7f\u3040-\ud7af]"  # a letter, but for Thai, Chinese, Japanese and Korean
_EDGE = rf"(?:(?<!{_SPACED})|(?!{_SPACED}))"


class Lexicon:
    """An entry is a regular expression in which `_` is a space and `*` any ending. Entries are separated by spaces."""

    def __init__(self, file: Path) -> None:
        self._tables: dict[str, dict[str, str]] = tomllib.loads(file.read_text(encoding="utf-8"))
        self._patterns: dict[tuple[str, str | None], re.Pattern[str]] = {}

    def __contains__(self, language: object) -> bool:
        return language in self._tables

    def names(self, prefix: str) -> list[str]:
        """Of the lists. English has them all."""
        return [name for name in self._tables["en"] if name.startswith(prefix)]

    def pattern(self, name: str, language: str | None = None) -> re.Pattern[str]:
        """Matches whole entries of one list, in any letter case. Without a language, those of every language."""
        if (name, language) not in self._patterns:
            tables = [self._tables.get(language, {})] if language else self._tables.values()
            self._patterns[name, language] = any_of(entry for table in tables for entry in table.get(name, "").split())
        return self._patterns[name, language]


def any_of(entries: Iterable[str]) -> re.Pattern[str]:
    either = re.sub(r"(?<!\\w)\*", r"\\w*", "|".join(entries))
    return whole_words(either.replace("_", r"\s+").replace("'", "['’]") or "(?!)")


def whole_words(pattern: str) -> re.Pattern[str]:
    """In any letter case. In scripts that join their words, it matches anywhere."""
    return re.compile(rf"{_EDGE}(?=\S)(?:{pattern}){_EDGE}", re.IGNORECASE)
