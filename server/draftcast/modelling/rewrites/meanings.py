"""What a sentence encoder makes of the words in which a draft and its rewrite differ."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from draftcast.modelling.rewrites.reading import Reading
from draftcast.plugin import Array

Embed = Callable[[Sequence[str]], Array]  # a row of length 1 for each text, or of zeros where it cannot be read

TRANSLATIONS, ALIKE = ("the dog is asleep", "der Hund schläft"), 0.7  # alike only to a multilingual encoder
# Cosines between two words that may stand for each other, and that surely do. A multilingual encoder's run higher.
RELATED, SYNONYMS = {False: 0.57, True: 0.76}, {False: 0.7, True: 0.85}


class Meanings:
    def __init__(self, embed: Embed, language: str) -> None:
        self._embed, self._language = embed, language

    @cached_property
    def _multilingual(self) -> bool:
        return bool(self.between([TRANSLATIONS[0]], [TRANSLATIONS[1]])[0, 0] > ALIKE)

    @cached_property
    def known(self) -> bool:
        """Whether there is an encoder that reads this language."""
        return self._multilingual or (self._language == "en" and bool(self._embed(TRANSLATIONS[:1]).any()))

    @property
    def related(self) -> float:
        return RELATED[self._multilingual]

    @property
    def synonyms(self) -> float:
        return SYNONYMS[self._multilingual]

    def between(self, ones: list[str], others: list[str]) -> Array:
        if not ones or not others:
            return np.zeros((len(ones), len(others)))
        cosines: Array = self._embed(ones) @ self._embed(others).T
        return cosines

    def drift(self, key: str, own: Reading, other: Reading) -> float:
        """How much nearer to the other text its own comes without this word. Below zero for a word that belongs."""
        whole, without, target = self._embed([own.without(""), own.without(key), other.without("")])
        return float((without - whole) @ target)
