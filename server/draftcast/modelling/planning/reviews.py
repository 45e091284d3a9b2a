"""The part of a draft's advice that a plan shows."""

from dataclasses import dataclass

from draftcast.modelling.advice.comparison import can_judge
from draftcast.modelling.advice.past import Past
from draftcast.modelling.advice.similar import repeat_notice, similar_drafts
from draftcast.modelling.advice.suggestions import Suggestion, suggestions
from draftcast.modelling.advice.trials import Trial
from draftcast.modelling.checks.checking import Check, check
from draftcast.modelling.scoring.scorer import Scorer
from draftcast.posts import Draft


@dataclass(frozen=True)
class Review:
    checks: list[Check]
    repeat: str | None  # of a published post
    suggestions: list[Suggestion]  # best first


def review(scorer: Scorer, past: Past, draft: Draft, *, suggest: bool) -> Review:
    """Without `suggest`, the model is not asked at all."""
    judged = suggest and not scorer.why_unscored(draft) and can_judge(scorer, draft.kind)
    trial = Trial(scorer, draft) if judged else None
    typed = (trial.batch if trial else scorer.batch([draft])).drafts[0]
    return Review(
        check(draft, past.familiarity, past.direction(trial)),
        repeat_notice(typed, past),
        suggestions(trial, past, similar_drafts(past, past.likeness(typed, trial))) if trial else [],
    )
