"""Scores drafts with whichever models an author has."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal
from zoneinfo import ZoneInfo

import numpy as np

from draftcast.modelling.batches import Batch
from draftcast.modelling.calibration import DAY, Range, ScoreScale, fit_range
from draftcast.modelling.network import NetworkModel
from draftcast.modelling.personal import Part, PersonalModel, merit_of
from draftcast.modelling.pooled import PooledModel
from draftcast.modelling.selection import MIN_POSTS, default_goal, knowing, log_counts, usable_posts
from draftcast.plugin import Array
from draftcast.plugin.levels import around_level
from draftcast.posts import COUNTS, KINDS, RECENT_POSTS, Draft, Goal, Kind, Post
from draftcast.typed import as_typed

MOST_LOG_COUNT = 25.0  # keeps a wild learner's forecast finite
KIND_NAMES: dict[Kind, str] = {"original": "original posts", "reply": "replies", "thread": "later parts of threads"}


@dataclass(frozen=True)
class Forecast:
    low: float
    typical: float
    high: float


@dataclass(frozen=True)
class Note:
    """Something that the author should know about a score."""

    code: str
    message: str


@dataclass(frozen=True)
class Score:
    score: float
    basis: Literal["personal", "pooled"]
    goal: Goal
    response_chance: float | None = None
    forecast: dict[str, Forecast] = field(default_factory=dict)
    scorable: bool = True  # if not, the score is 50 and a note says why
    notes: tuple[Note, ...] = ()


@dataclass
class Scorer:
    """Everything that scores one author's drafts. `history` need only be given where `personal` is not."""

    pooled: PooledModel
    personal: PersonalModel | None = None
    network: NetworkModel | None = None
    history: Sequence[Post] = ()  # the latest few hundred posts are enough
    chosen_goal: Goal | None = None
    chosen_zone: str = "UTC"
    notes: tuple[Note, ...] = ()  # added to every score

    @cached_property
    def goal(self) -> Goal:
        return self.personal.goal if self.personal else self.chosen_goal or default_goal(usable_posts(self.history))

    @cached_property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.personal.zone if self.personal else self.chosen_zone)

    def part(self, kind: Kind) -> Part | None:
        return self.personal.parts.get(kind) if self.personal else None

    def can_score(self, kind: Kind) -> bool:
        return kind == "original" or self.part(kind) is not None

    def scale(self, kind: Kind) -> ScoreScale:
        part = self.part(kind)
        return part.scale if part else self.pooled.scale

    def batch(self, drafts: Sequence[Draft]) -> Batch:
        return Batch([as_typed(draft, self.zone) for draft in drafts])

    def merit(self, batch: Batch, kind: Kind) -> Array:
        """What the drafts themselves earn; `scale(kind)` turns it into scores."""
        part = self.part(kind)
        return merit_of(part.predictor.predict(batch, self._offset(batch))) if part else self.pooled.merit(batch)

    def chance_of_beating(self, draft: Draft, other: Draft) -> float:
        """Both are judged as the first one's kind of post."""
        if not self.can_score(draft.kind):
            return 0.5
        return self.scale(draft.kind).chance_of_beating(*self.merit(self.batch([draft, other]), draft.kind))

    def score(self, drafts: Sequence[Draft]) -> list[Score]:
        """In order, each independent of the others."""
        by_place: dict[int, Score] = {}
        for kind in KINDS:
            places = [place for place, draft in enumerate(drafts) if draft.kind == kind]
            if places:
                by_place.update(zip(places, self._score_kind([drafts[place] for place in places], kind), strict=True))
        scores = [by_place[place] for place in range(len(drafts))]
        if self.network is None or not drafts:
            return scores
        chances = self.network.response_chances(drafts).tolist()
        return [replace(score, response_chance=chance) for score, chance in zip(scores, chances, strict=True)]

    def _score_kind(self, drafts: list[Draft], kind: Kind) -> list[Score]:
        if part := self.part(kind):
            return self._personal_scores(self.batch(drafts), part)
        if self.can_score(kind):
            return self._pooled_scores(self.batch(drafts))
        why = f"{KIND_NAMES[kind].capitalize()} are scored against your own, by a model trained on {MIN_POSTS} or more."
        basis: Literal["personal", "pooled"] = "personal" if self.personal else "pooled"
        return [Score(50.0, basis, self.goal, scorable=False, notes=(Note("not_scorable", why), *self.notes))] * len(
            drafts
        )

    def _offset(self, batch: Batch) -> Array | None:
        return self.pooled.prior(batch) if self.personal and self.personal.prior else None

    def _personal_scores(self, batch: Batch, part: Part) -> list[Score]:
        prediction = part.predictor.predict(batch, self._offset(batch))
        ages = np.maximum(batch.times - part.latest, 0) / DAY
        forecasts = {
            target: _forecasts(points, extent, ages)
            for target, points, extent in zip(part.targets, prediction.points.T, part.ranges, strict=True)
            if target != "responses"
        }
        chances = part.response.chances(prediction.points[:, -1]).tolist() if part.response else [None] * len(batch)
        notes = _missing_notes(self.personal.missing if self.personal else {}) + self.notes
        if part.track_record.verdict == "no_skill":
            notes += (
                Note("no_skill", "On your latest posts the model did no better than chance, so scores stay near 50."),
            )
        return [
            Score(
                score,
                "personal",
                self.goal,
                chances[at],
                {name: each[at] for name, each in forecasts.items()},
                True,
                notes,
            )
            for at, score in enumerate(part.scale.scores(merit_of(prediction)).tolist())
        ]

    def _pooled_scores(self, batch: Batch) -> list[Score]:
        merit = self.pooled.merit(batch)
        lift, forecasts = merit - self.pooled.scale.centre, {}
        for target, (level, spread, extent, latest) in self._usual_counts.items():
            forecasts[target] = _forecasts(level + lift * spread, extent, np.maximum(batch.times - latest, 0) / DAY)
        notes = _missing_notes(self.pooled.missing) + self.notes
        return [
            Score(score, "pooled", self.goal, None, {name: each[at] for name, each in forecasts.items()}, True, notes)
            for at, score in enumerate(self.pooled.scale.scores(merit).tolist())
        ]

    @cached_property
    def _usual_counts(self) -> dict[str, tuple[float, float, Range, float]]:
        originals = [post for post in usable_posts(self.history) if post.kind == "original"]
        usual = {}
        for target in dict.fromkeys((self.goal, *COUNTS)):
            if posts := knowing(originals, target)[-RECENT_POSTS:]:
                actual = log_counts(posts, [target])[:, 0]
                times = np.array([post.created_at.timestamp() for post in posts])
                extent = fit_range(np.empty(0), actual, times)
                usual[str(target)] = float(actual.mean()), float(around_level(actual).std()), extent, float(times[-1])
        return usual


def _forecasts(points: Array, extent: Range, ages: Array) -> list[Forecast]:
    low, high = extent.bounds(points, ages)
    return [Forecast(*row) for row in np.expm1(np.clip([low, points, high], 0, MOST_LOG_COUNT)).T.tolist()]


def _missing_notes(missing: dict[str, str]) -> tuple[Note, ...]:
    return tuple(Note("missing_family", f"Scored without '{name}'. {why}") for name, why in missing.items())
