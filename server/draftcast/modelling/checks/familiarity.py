"""Tells a draft that is unlike anything its author has posted, by how new their own posts were in their day."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from draftcast.plugin import Array
from draftcast.plugin.languages import Language, language_of
from draftcast.posts import Draft

FEWEST_POSTS = 30
FEWEST_WORDS, NAME_WORDS = 5, 3  # the second: too few to tell a language from a foreign name
LATEST_POSTS = 300  # that set what is usual
RARE_LANGUAGE = 0.01  # of those
KNOWN = 0.65  # a draft with more of its words known is never new, however much its author repeats themselves
# A draft is new if fewer than these shares of the latest posts were as far from all before them.
FAR_IN_MEANING, AND_IN_WORDS, IN_WORDS_ALONE = 0.06, 0.12, 0.015


class Familiarity:
    def __init__(self, drafts: Sequence[Draft], vectors: Array) -> None:
        """`drafts` come oldest first. `vectors` has a row of length 1 for each, or is empty."""
        first = max(len(drafts) - LATEST_POSTS, 0)
        self._languages = Counter(language.code for draft in drafts[first:] if (language := language_of(draft)))
        self._words: set[str] = set()
        known, judged = [], []
        for place, draft in enumerate(drafts):
            if place >= max(first, len(drafts) // 2) and len(draft.words) >= FEWEST_WORDS:
                known.append(self._known_share(draft))
                judged.append(place)
            self._words.update(draft.words)
        self._vectors, self._known = vectors, np.array(known)
        self._nearest = np.empty(0)
        if vectors.size and judged:
            earlier = np.arange(len(drafts)) < np.array(judged)[:, None]
            self._nearest = np.where(earlier, vectors[judged] @ vectors.T, -1).max(axis=1)

    def new_language(self, draft: Draft) -> Language | None:
        told = self._languages.total()
        language = language_of(draft) if told >= FEWEST_POSTS / 2 and len(draft.words) > NAME_WORDS else None
        if language is None or self._languages[language.code] > RARE_LANGUAGE * told:
            return None
        return language if self._known_share(draft) < 0.5 else None  # the detector errs on names and jargon

    def is_new_subject(self, draft: Draft, vector: Array | None) -> bool:
        if len(self._known) < FEWEST_POSTS or len(draft.words) < FEWEST_WORDS or self._known_share(draft) > KNOWN:
            return False
        as_new_in_words = np.mean(self._known <= self._known_share(draft))
        if vector is None or not self._nearest.size:
            return bool(as_new_in_words < IN_WORDS_ALONE)
        as_new_in_meaning = np.mean(self._nearest <= (self._vectors @ vector).max())
        return bool(as_new_in_meaning < FAR_IN_MEANING and as_new_in_words < AND_IN_WORDS)

    def _known_share(self, draft: Draft) -> float:
        """By letters, so that the small words of any sentence count for little."""
        words = set(draft.words)
        return sum(map(len, words & self._words)) / max(sum(map(len, words)), 1)
