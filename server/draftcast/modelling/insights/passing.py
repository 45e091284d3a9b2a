"""Whether a post belongs to its day: it names a time, or speaks of something that has since passed."""

import re
from functools import cache
from pathlib import Path

from draftcast.modelling.checks.lexicon import Lexicon, any_of
from draftcast.plugin.languages import language_of
from draftcast.posts import Draft

_EVENTS = Lexicon(Path(__file__).with_name("passing.toml"))
_CALENDAR = """january february march april may june july august september october november december
monday tuesday wednesday thursday friday saturday sunday""".split()
_FIGURES = re.compile(
    r"""(?<![\d,.$€£])(?:19[89]|20[0-4])\d(?![\d%]|[,.]\d)  # a year
    | (?<!\d)\d{1,2}(?:[/:]\d|/(?!\w)) | (?<![\d.])\d{1,2}\.\d{1,2}\.  # a date, a time, or a thread's 1/5
    | \d\s?(?:[ap]\.?m\b|[年月日時点년월일]) | \d(?:st|nd|rd|th)\b
    | \#\w*[^\W\d]\d\d  # a hashtag with its year""",
    re.VERBOSE | re.IGNORECASE,
)


def names_a_time(draft: Draft) -> bool:
    text = _without_addresses(draft)
    return bool(_FIGURES.search(text)) or any(_time_words(language).search(text) for language in _languages(draft))


def names_an_event(draft: Draft) -> bool:
    """News, an invitation, a greeting or a milestone, in the languages that have a list."""
    text, listed = _without_addresses(draft), (language for language in _languages(draft) if language in _EVENTS)
    return any(_EVENTS.pattern("events", language).search(text) for language in listed)


def _languages(draft: Draft) -> set[str]:
    language = language_of(draft, guess=True)
    return {"en", language.code} if language else {"en"}


def _without_addresses(draft: Draft) -> str:
    text = draft.text
    for token in reversed(draft.tokens):
        if token.kind in ("link", "mention"):
            text = text[: token.start] + text[token.end :]
    return text


@cache
def _time_words(language: str) -> re.Pattern[str]:
    """Months, weekdays, and words such as "tomorrow" and "last week", from dateparser's copy of the Unicode CLDR."""
    from dateparser.languages.loader import default_loader

    try:
        words = default_loader.get_locale({"iw": "he", "no": "nb"}.get(language, language)).info
    except ValueError:
        return any_of([])
    # A short form is often another word too: "mar" is a Spanish sea.
    named = (word for name in _CALENDAR for word in words[name] if len(word) > 3 or not word.isascii())
    relative = (word for spellings in words["relative-type"].values() for word in spellings)
    return any_of(re.escape(word).replace(r"\ ", "_") for word in (*named, *relative) if len(word) > 1)
