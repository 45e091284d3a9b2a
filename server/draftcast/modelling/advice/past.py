"""An author's stored posts of one kind, digested once so that advice on each draft is quick."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from draftcast.modelling.advice.habits import habits_of
from draftcast.modelling.advice.trials import Trial
from draftcast.modelling.advice.usual import USUAL_POSTS, usual_values
from draftcast.modelling.checks.familiarity import Familiarity
from draftcast.modelling.hosting.batches import Batch
from draftcast.modelling.scoring.scorer import Scorer
from draftcast.modelling.training.selection import known_responses
from draftcast.normalising import as_typed
from draftcast.plugin import Array
from draftcast.plugin.levels import neighbours, share_beaten
from draftcast.posts import Draft, Kind, Post

PAST_POSTS = 2000
BYTES_PER_POST = 2500  # beside its text and vector: its record, and its share of the index of words


@dataclass(frozen=True, slots=True)
class PastPost:
    text: str  # as typed
    created_at: datetime  # on the author's clock
    hashtags: tuple[str, ...]  # as spelt
    count: int | None  # of the goal
    settled: bool
    usual: float | None  # the median count of the posts around it
    beaten: float | None  # the share of those that it beat


def vocabulary(draft: Draft) -> set[str]:
    """What a draft says, whichever link it has and whether or not a word is a hashtag."""
    return {token.text.lower().lstrip("#") for token in draft.tokens if token.kind not in ("link", "punctuation")}


class Past:
    """Holds no model, so that a cache of these does not keep old ones in memory."""

    def __init__(self, scorer: Scorer, kind: Kind, posts: Sequence[Post] = ()) -> None:
        """`posts` come oldest first."""
        typed = [as_typed(post, scorer.zone) for post in posts if post.text.strip()]
        drafts = [post.draft for post in typed]
        self.goal = scorer.goal
        self.posts = _records(typed, drafts, scorer.goal)
        self.habits = habits_of([(post.created_at, post.beaten) for post in self.posts if post.beaten is not None])
        responses = [post.responses for post in typed[-USUAL_POSTS:] if post.settled and post.responses is not None]
        self.response_rate = sum(map(bool, responses)) / len(responses) if responses else None
        self.responses = known_responses(typed[-USUAL_POSTS:])
        self.usual = usual_values(scorer, kind, drafts)
        self.plain_words = Counter(word for draft in drafts for word in set(draft.words))

        uses = defaultdict(list)
        for place, draft in enumerate(drafts):
            for word in vocabulary(draft):
                uses[word].append(place)
        self.uses = {word: np.array(places, np.int32) for word, places in uses.items()}  # word → the posts with it
        self._sizes, self._weights = np.zeros(len(drafts)), np.zeros(len(drafts))
        for word, places in self.uses.items():
            self._sizes[places] += 1
            self._weights[places] += self._rarity(word)

        self._centre, self._vectors = _subjects(scorer, kind, drafts)
        self.familiarity = Familiarity(drafts, self._vectors)

    @property
    def size(self) -> int:
        """Roughly, in bytes."""
        return sum(BYTES_PER_POST + 2 * len(post.text) for post in self.posts) + self._vectors.nbytes

    def share_with(self, word: str) -> float:
        return len(self.uses.get(word, ())) / max(len(self.posts), 1)

    def overlap(self, draft: Draft) -> Array:
        """With each post: the words that both have, as a share of those that either has."""
        words, shared = vocabulary(draft), np.zeros(len(self.posts))
        for word in words & self.uses.keys():
            shared[self.uses[word]] += 1
        return shared / np.maximum(self._sizes + len(words) - shared, 1)

    def likeness(self, draft: Draft, trial: Trial | None) -> Array:
        """To each post, up to 1: by rare words in common and, where the model has vectors, by meaning."""
        words, shared = vocabulary(draft), np.zeros(len(self.posts))
        for word in words & self.uses.keys():
            shared[self.uses[word]] += self._rarity(word)
        by_words: Array = shared / np.maximum(np.sqrt(self._weights * sum(map(self._rarity, words))), 1e-9)
        direction = self.direction(trial)
        return by_words if direction is None else (by_words + self._vectors @ direction) / 2

    def direction(self, trial: Trial | None) -> Array | None:
        """The draft's subject, as the posts' are kept, where the model has vectors."""
        vector = trial.blocks[trial.embeddings[0]].values if trial and self._vectors.size else np.zeros(1)
        return _directions(vector, self._centre)[0] if vector.any() else None

    def _rarity(self, word: str) -> float:
        return math.log((len(self.posts) + 2) / (len(self.uses.get(word, ())) + 1))


def _records(posts: Sequence[Post], drafts: Sequence[Draft], goal: str) -> list[PastPost]:
    counted = [place for place, post in enumerate(posts) if post.settled and getattr(post, goal) is not None]
    usual: dict[int, float] = {}
    beaten: dict[int, float] = {}
    if len(counted) >= 5:
        counts = np.array([getattr(posts[place], goal) for place in counted], float)
        usual = dict(zip(counted, np.median(neighbours(counts), axis=1).tolist(), strict=True))
        beaten = dict(zip(counted, share_beaten(counts).tolist(), strict=True))
    return [
        PastPost(
            post.text,
            post.created_at,
            tuple(token.text for token in draft.tokens if token.kind == "hashtag"),
            getattr(post, goal),
            post.settled,
            usual.get(place),
            beaten.get(place),
        )
        for place, (post, draft) in enumerate(zip(posts, drafts, strict=True))
    ]


def _subjects(scorer: Scorer, kind: Kind, drafts: Sequence[Draft]) -> tuple[Array, Array]:
    """The mean vector, and each post's direction from it. Only the author's own model has had its vectors cached."""
    part = scorer.part(kind)
    if part and drafts:
        latest = Batch(drafts[-1:])
        for family in part.predictor.families:
            if latest.block(family).kind == "embedding":
                vectors = Batch(drafts).block(family).values
                centre = vectors.mean(axis=0)
                return centre, _directions(vectors, centre)
    return np.empty(0), np.empty(0)


def _directions(vectors: Array, centre: Array) -> Array:
    """With what all the author's posts share taken out, since that says nothing of which are alike."""
    apart = (vectors - centre) * vectors.any(axis=1, keepdims=True)
    unit: Array = (apart / np.maximum(np.linalg.norm(apart, axis=1, keepdims=True), 1e-9)).astype(np.float32)
    return unit
