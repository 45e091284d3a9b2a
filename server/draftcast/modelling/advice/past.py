"""An author's stored posts of one kind, digested once so that advice on each draft is quick."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from draftcast.addresses import address_of
from draftcast.modelling.advice.trials import Trial
from draftcast.modelling.advice.usual import USUAL_POSTS, usual_values
from draftcast.modelling.checks.familiarity import Familiarity
from draftcast.modelling.hosting.batches import Batch
from draftcast.modelling.hosting.editing import Editors
from draftcast.modelling.insights.findings import Findings
from draftcast.modelling.scoring.scorer import Scorer
from draftcast.modelling.training.selection import known_responses
from draftcast.normalising import as_typed
from draftcast.plugin import Array, Editor
from draftcast.plugin.levels import neighbours, share_beaten
from draftcast.posts import Draft, Kind, Post
from draftcast.text.grammar import TIME_WORDS, telling_words

BYTES_PER_POST = 3000  # beside its text and vector: its record, and its share of the indexes and findings
# How close in meaning a post must be to share a draft's subject, by how many telling words the two have in common.
CLOSE_ENOUGH = np.array([0.6, 0.4, 0.2, -1])


@dataclass(frozen=True, slots=True)
class PastPost:
    text: str  # as typed
    created_at: datetime  # on the author's clock
    count: int | None  # of the goal
    settled: bool
    usual: float | None  # the median count of the posts around it
    beaten: float | None  # the share of those that it beat
    link: str | None


def vocabulary(draft: Draft) -> set[str]:
    """What a draft says, whichever link it has and whether or not a word is a hashtag."""
    return {token.text.lower().lstrip("#") for token in draft.tokens if token.kind not in ("link", "punctuation")}


def _is_subject(word: str) -> bool:
    """Not a number, an emoji or a word for the time."""
    return any(map(str.isalpha, word)) and word not in TIME_WORDS


class Past:
    """Holds no model, so that a cache of these does not keep old ones in memory."""

    def __init__(
        self, scorer: Scorer, kind: Kind, posts: Sequence[Post] = (), editors: Iterable[type[Editor]] = ()
    ) -> None:
        """`posts` are the `LATEST_POSTS`, oldest first."""
        every = [as_typed(post, scorer.zone) for post in posts]
        typed = [post for post in every if post.text]
        drafts = [post.draft for post in typed]
        for post in typed:
            vars(post.draft)["tokens"] = post.tokens  # tokenised once for both
        self.goal = scorer.goal
        self.posts = _records(typed, scorer.goal)
        self.findings, self.editors = Findings(every, scorer.goal), Editors(editors, typed)
        responses = [post.responses for post in typed[-USUAL_POSTS:] if post.settled and post.responses is not None]
        self.response_rate = sum(map(bool, responses)) / len(responses) if responses else None
        self.responses = known_responses(typed[-USUAL_POSTS:])
        self.usual = usual_values(scorer, kind, drafts, self.findings)

        uses = defaultdict(list)
        for place, draft in enumerate(drafts):
            for word in vocabulary(draft):
                uses[word].append(place)
        self.uses = {word: np.array(places, np.int32) for word, places in uses.items()}  # word → the posts with it
        self._telling = {
            it for it in telling_words({word: len(each) for word, each in uses.items()}) if _is_subject(it)
        }
        self._sizes, self._weights = np.zeros(len(drafts)), np.zeros(len(drafts))
        for word, places in self.uses.items():
            self._sizes[places] += 1
            self._weights[places] += self._rarity(word) * (word in self._telling)

        self._centre, self._vectors = _subjects(scorer, kind, drafts)
        self.familiarity = Familiarity(drafts, self._vectors)

    @property
    def size(self) -> int:
        """Roughly, in bytes."""
        return sum(BYTES_PER_POST + 2 * len(post.text) for post in self.posts) + self._vectors.nbytes

    def overlap(self, draft: Draft) -> Array:
        """With each post: the words that both have, as a share of those that either has."""
        words, shared = vocabulary(draft), np.zeros(len(self.posts))
        for word in words & self.uses.keys():
            shared[self.uses[word]] += 1
        return shared / np.maximum(self._sizes + len(words) - shared, 1)

    def likeness(self, draft: Draft, trial: Trial | None) -> Array:
        """To each post, up to 1: by rare words in common and, where the model has vectors, by meaning.

        It is 0 for a post that does not share the subject.
        """
        words = {word for word in vocabulary(draft) if word in self._telling or word not in self.uses}
        shared, count = np.zeros(len(self.posts)), np.zeros(len(self.posts), int)
        for word in words & self._telling:
            shared[self.uses[word]] += self._rarity(word)
            count[self.uses[word]] += 1
        by_words: Array = shared / np.maximum(np.sqrt(self._weights * sum(map(self._rarity, words))), 1e-9)
        if (direction := self.direction(trial)) is None:
            return np.where(count >= 2, by_words, 0)
        by_meaning = self._vectors @ direction
        return np.where(by_meaning >= CLOSE_ENOUGH[np.minimum(count, 3)], (by_words + by_meaning) / 2, 0)

    def direction(self, trial: Trial | None) -> Array | None:
        """The draft's subject, as the posts' are kept, where the model has vectors."""
        vector = trial.blocks[trial.embeddings[0]].values if trial and self._vectors.size else np.zeros(1)
        return _directions(vector, self._centre)[0] if vector.any() else None

    def _rarity(self, word: str) -> float:
        return math.log((len(self.posts) + 2) / (len(self.uses.get(word, ())) + 1))


def _records(posts: Sequence[Post], goal: str) -> list[PastPost]:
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
            getattr(post, goal),
            post.settled,
            usual.get(place),
            beaten.get(place),
            address_of(post),
        )
        for place, post in enumerate(posts)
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
