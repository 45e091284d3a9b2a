"""Tells English from every other language, by the share of a post's words that an English word list has."""

from collections.abc import Sequence

from draftcast.plugin import Draft
from draftcast_plugins.common.vocabulary import english_words

FEWEST_WORDS = 4
SURELY_NOT, SURELY = 0.55, 0.75  # the list has about 15% of other languages' words, and 85% of English ones
LATEST_POSTS = 200


def is_english(draft: Draft) -> bool | None:
    """None for a draft that is too short or too mixed to tell."""
    if len(draft.words) < FEWEST_WORDS:
        return None
    known = english_words()
    share = sum(word.replace("’", "'").partition("'")[0] in known for word in draft.words) / len(draft.words)
    return True if share > SURELY else False if share < SURELY_NOT else None


def language_counts(posts: Sequence[Draft]) -> tuple[int, int]:
    """How many of the latest posts are in English, and how many are not."""
    verdicts = [is_english(post) for post in posts[-LATEST_POSTS:]]
    return verdicts.count(True), verdicts.count(False)
