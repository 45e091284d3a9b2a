"""The numbers and dates that a text states, however they are spelt. ICU knows each language's words for them."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import cache

import regex
from icu4py.messageformat import MessageFormat

from draftcast.modelling.checks.lexicon import Span, whole_words
from draftcast.modelling.rewrites.signals import SIGNALS

SPELT = (*range(101), *range(200, 1000, 100))
ORDINALS = range(1, 11)
_SCALES = {
    10**2: r"\s?hundred\b",
    10**3: r"k\b|\s?(?:thousand|tausend|mil|mille|тысяч\w*)\b|千",
    10**4: "[万萬만]",
    10**6: r"(?-i:M)\b|\s?(?:mill?(?:i[oó]n|h[ãõ]|joen)\w*|mio|млн|миллион\w*)\b",
    10**8: "[億亿억]",
    10**9: r"(?-i:B)\b|\s?(?:bn|billions?|milliard\w*|mrd|bilh\w+|млрд)\b",
}
_SCALE = regex.compile("|".join(f"({pattern})" for pattern in _SCALES.values()), regex.IGNORECASE)
_DIGITS = regex.compile(
    r"(?P<minus>(?<![\w%°)])[-−](?<=[\s(].))?"
    r"(?:(?P<grouped>\d{1,3}+(?:[,.'’\u00a0\u202f ]\d{3}(?!\d))++(?![.,]\d))|(?P<plain>\d++(?:[.,:]\d++)*+))"
)
_ALSO_WORDS = regex.compile(r"may|march|[Ss]econd|[Nn]euf|[Ss]ei|segunda|\p{Hangul}{1,2}|\p{Han}")
_ENGLISH = {"twice": "2", "pair": "2", "dozen": "12", "hundred": "100", "thousand": "1000", "half": "0.5"}


@dataclass(frozen=True)
class Figure:
    value: str
    span: Span
    unit: str | None = None
    bound: str | None = None  # `about`, `above` or `below`
    vague: bool = False  # as "one" and "may" are, which need not be figures at all


def figures_in(text: str, language: str) -> list[Figure]:
    """In order."""
    values, words = _words_for_figures(language)
    found = [(match.span(), _value(match), False) for match in _DIGITS.finditer(text)]
    found += [
        (match.span(), value, value in ("0", "1") or bool(_ALSO_WORDS.fullmatch(match[0])))
        for match in words.finditer(text)
        if (value := values.get(_key(match[0])))
    ]
    figures: list[Figure] = []
    for span, value, vague in sorted(found):
        if not figures or span[0] >= figures[-1].span[1]:
            figures.append(_measured(text, language, Figure(value, span, vague=vague)))
    return figures


def _value(digits: regex.Match[str]) -> str:
    """1,200 and 1.200 are one number, and so are 2.5 and 2,5, or 18:00 and 18."""
    number = regex.sub(r"\D", "", digits["grouped"]) if digits["grouped"] else digits["plain"].replace(",", ".")
    number = "".join(str(unicodedata.decimal(each, each)) for each in number)
    return ("-" if digits["minus"] else "") + regex.sub(r"^0+(?=\d)|[:.]00$", "", number)


def _measured(text: str, language: str, figure: Figure) -> Figure:
    """With its scale, its unit, and whether it is a bound."""
    (start, end), value = figure.span, figure.value
    if not value[-1].isdecimal():
        return figure
    if (scale := _SCALE.match(text, end)) and regex.fullmatch(r"-?\d{1,15}(\.\d{1,9})?", value):
        value, end = f"{(Decimal(value) * list(_SCALES)[(scale.lastindex or 1) - 1]).normalize():f}", scale.end()
    after = end + (text[end : end + 1] in (" ", "-", "+", "\u00a0", "\u202f"))
    sign = text[start - 1] if start and unicodedata.category(text[start - 1]) == "Sc" else ""
    units = (name for name in SIGNALS.names("unit_") if SIGNALS.pattern(name).match(sign or text[after : after + 20]))
    before = text[max(start - 20, 0) : start - len(sign)].rstrip()
    bounds = [
        name
        for name in ("about", "above", "below")
        if any(match.end() == len(before) for match in SIGNALS.pattern(name, language).finditer(before))
    ]
    bound = "above" if text[end : end + 1] == "+" else next(iter(bounds), None)
    return Figure(value, (start, end), next(units, None), bound, figure.vague and value == figure.value)


@cache
def _words_for_figures(language: str) -> tuple[dict[str, str], re.Pattern[str]]:
    def spelt(pattern: str, value: object) -> str:
        return _key(MessageFormat(f"{{it,{pattern}}}", language).format({"it": value}))  # type: ignore[dict-item]

    values = {spelt("spellout", number): str(number) for number in SPELT}
    values |= {spelt("spellout,%spellout-ordinal", number): str(number) for number in ORDINALS if language == "en"}
    for month in range(1, 13):
        for form in ("MMMM", "LLLL"):
            values[spelt(f"date,{form}", date(2001, month, 15))] = f"month {month}."
    for day in range(7):
        for form in ("EEEE", "EEE") if language == "zh" else ("EEEE",):
            name = spelt(f"date,{form}", date(2001, 1, 1) + timedelta(day))
            values[name.removesuffix("-feira").replace("曜日", "曜")] = f"weekday {day}."
    values |= {word[:-1]: value for word, value in values.items() if language == "it" and word.endswith(("nta", "nti"))}
    values = {word: value for word, value in values.items() if not regex.search(r"\d", word)}
    values |= _ENGLISH if language == "en" else {}
    values |= {f"{word}mal": value for word, value in values.items() if language == "de" and value.isdecimal()}
    longest_first = sorted(values, key=len, reverse=True)
    return values, whole_words("|".join(re.escape(word).replace(r"\-", "[ -]") for word in longest_first))


def _key(word: str) -> str:
    return word.lower().replace("\N{SOFT HYPHEN}", "").replace(" ", "-")
