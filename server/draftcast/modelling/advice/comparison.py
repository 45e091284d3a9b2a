"""Whether one draft is better than another."""

from dataclasses import dataclass
from typing import Literal

from draftcast.modelling.scoring.scorer import Scorer
from draftcast.posts import Draft, Kind

CLEAR_CHANCE = 0.53  # about three points of score; suggestions meet the same bar


@dataclass(frozen=True)
class Comparison:
    chance: float  # that the first does better
    verdict: Literal["better", "worse", "too_close"]


def can_judge(scorer: Scorer, kind: Kind) -> bool:
    """Not where the model has been shown to do no better than chance."""
    part = scorer.part(kind)
    return scorer.can_score(kind) and not (part and part.track_record.verdict == "no_skill")


def compare(scorer: Scorer, draft: Draft, other: Draft) -> Comparison:
    chance = scorer.chance_of_beating(draft, other)
    if max(chance, 1 - chance) < CLEAR_CHANCE or not can_judge(scorer, draft.kind):
        return Comparison(chance, "too_close")
    return Comparison(chance, "better" if chance > 0.5 else "worse")
