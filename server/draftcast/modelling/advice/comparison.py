"""Whether one draft is better than another."""

from dataclasses import dataclass
from typing import Literal

from draftcast.modelling.scoring.scorer import Scorer, over_limit
from draftcast.modelling.scoring.scores import NO_SKILL
from draftcast.posts import Draft, Kind

CLEAR_CHANCE = 0.53  # about three points of score


@dataclass(frozen=True)
class Comparison:
    chance: float  # that the first does better
    verdict: Literal["better", "worse", "too_close"]
    no_contest: str | None = None  # why neither can win; the chance is then a half


def can_judge(scorer: Scorer, kind: Kind) -> bool:
    """Not where the model has been shown to do no better than chance."""
    part = scorer.part(kind)
    return scorer.can_score(kind) and not (part and part.no_skill)


def compare(scorer: Scorer, draft: Draft, other: Draft) -> Comparison:
    if why := _why_out(scorer, draft) or _why_out(scorer, other):
        return Comparison(0.5, "too_close", why)
    chance = scorer.chance_of_beating(draft, other)
    if max(chance, 1 - chance) < CLEAR_CHANCE:
        return Comparison(chance, "too_close")
    return Comparison(chance, "better" if chance > 0.5 else "worse")


def _why_out(scorer: Scorer, draft: Draft) -> str | None:
    if unscored := scorer.why_unscored(draft):
        return unscored.message
    if excess := over_limit(draft):
        return f"A draft is too long to post. Shorten it by {excess:,} character{'s' * (excess > 1)}."
    return None if can_judge(scorer, draft.kind) else NO_SKILL.message
