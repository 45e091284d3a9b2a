"""English drafts of an author who writes in another language.

The models learned mostly from English, and the multilingual encoder reads a translation as the same post, so they
cannot see the readers that it loses. A rule stands in for that, like the one on padding.
"""

from collections.abc import Sequence

from draftcast.plugin.languages import language_of
from draftcast.posts import Draft

LATEST_POSTS, FEWEST_POSTS = 200, 3
RARE = 0.05  # an author who writes in English more often has an audience for it, and a model that has seen it
ENGLISH_HANDICAP = 0.8  # in log-odds: about 19 points for a middling draft


def shuns_english(drafts: Sequence[Draft]) -> bool:
    codes = [language.code for language in map(language_of, drafts[-LATEST_POSTS:]) if language]
    english = codes.count("en")
    return len(codes) - english >= FEWEST_POSTS and (english <= 1 or english < RARE * len(codes))


def is_english(draft: Draft) -> bool:
    language = language_of(draft)
    return language is not None and language.code == "en"
