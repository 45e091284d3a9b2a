"""Sun and Chan's 14 Base features."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from draftcast.plugin import STOP_WORDS, Block, Draft, Family, InvalidInputError, Need, UnavailableError
from draftcast_plugins.common.links import with_links_as
from draftcast_plugins.common.vocabulary import WEEKDAYS, sentiment_ratings
from draftcast_plugins.sun_chan import affect

LINK_LENGTH = 23  # as X wraps every link

# For each column: how to say that a draft has more of it than usual, and less.
PHRASES: Mapping[str, tuple[str | None, str | None]] = {
    "photo": ("It has an image or video", "It has no image or video"),
    "url": ("It has a link", "It has no link"),
    "hashtag": ("It has a hashtag", "It has no hashtag"),
    "mention": ("It mentions another account", "It mentions nobody"),
    "length": ("Longer than you usually write", "Shorter than you usually write"),
    "longest_word": ("It has a longer word than usual", "Its words are all short"),
    "trend": ("It names something that is trending", None),
    "weekday": (None, None),
    "hour": ("Posting later in the day than you usually do", "Posting earlier in the day than you usually do"),
    "valence": ("More pleasant words than usual", "Less pleasant words than usual"),
    "arousal": ("More exciting words than usual", "Calmer words than usual"),
    "dominance": ("More forceful words than usual", "Meeker words than usual"),
    "positive": ("A more strongly positive word than usual", "No strongly positive word"),
    "negative": ("A more strongly negative word than usual", "No strongly negative word"),
    "photo unknown": (None, None),
    "trend unknown": (None, None),
}


class Base(Family):
    """Attachments, length, trend, time and sentiment, with an indicator for an unknown photo or trend."""

    name = "base"
    label = "format, timing and tone"
    joins_default = False

    lexicon: Path | None = None  # an ANEW, Glasgow or Warriner file, in place of our estimates
    trends: bool = True  # if not, no snapshots are taken and every trend is unknown

    def needs(self) -> frozenset[Need]:
        return frozenset(["trends"] if self.trends else [])

    def prepare(self) -> None:
        if self.lexicon and not (self.lexicon.is_absolute() and self.lexicon.is_file()):
            raise InvalidInputError(f"The lexicon {self.lexicon} must be the full path of a file that exists.")

    def fingerprint(self) -> str:
        try:
            return hashlib.sha256(self.lexicon.read_bytes()).hexdigest() if self.lexicon else ""
        except OSError as error:
            raise UnavailableError(f"The lexicon {self.lexicon} cannot be read: {error.strerror}.") from error

    def transform(self, drafts: Sequence[Draft]) -> Block:
        trending = self.context.trends([draft.created_at for draft in drafts]) if self.trends else [None] * len(drafts)
        return Block(np.array(list(map(self._row, drafts, trending)), dtype=float), list(PHRASES))

    def describe(self, column: str, value: float, usual: float) -> str | None:
        if column == "weekday":
            return f"Posting on a {WEEKDAYS[round(value)]}"
        more, less = PHRASES[column]
        return more if value > usual else less

    @cached_property
    def _affect(self) -> affect.Lexicon:
        return affect.read_lexicon(self.lexicon) if self.lexicon else affect.estimates()

    def _row(self, draft: Draft, trending: frozenset[str] | None) -> list[float]:
        words, sentiment = [word for word in draft.words if word not in STOP_WORDS], sentiment_ratings()
        rated = [self._affect[word] for word in words if word in self._affect] or [[affect.NEUTRAL] * 3]
        strengths = [0.0, *(sentiment[word] for word in words if word in sentiment)]
        return [
            bool(draft.has_media),
            bool(draft.links),
            bool(draft.hashtags),
            bool(draft.mentions),
            len(with_links_as(draft, lambda link: "-" * LINK_LENGTH)),
            max(map(len, draft.words), default=0),
            trending is not None and _names_a_trend(draft, trending),
            draft.created_at.weekday(),
            draft.created_at.hour,
            *(sum(ratings) / len(rated) for ratings in zip(*rated, strict=True)),
            1 + max(strengths),
            1 - min(strengths),
            draft.has_media is None,
            trending is None,
        ]


def _names_a_trend(draft: Draft, trending: frozenset[str]) -> bool:
    """Whether the draft has every telling word of some trend, as a word or as a hashtag."""
    own = _telling_words(draft)
    return any(words <= own for words in _trends_as_words(trending))


@lru_cache(maxsize=64)
def _trends_as_words(trending: frozenset[str]) -> list[set[str]]:
    return [words for trend in trending if (words := _telling_words(Draft(trend)))]


def _telling_words(draft: Draft) -> set[str]:
    tokens = (token for token in draft.tokens if token.kind in ("word", "hashtag", "number"))
    return {token.text.lower().removeprefix("#") for token in tokens} - STOP_WORDS
