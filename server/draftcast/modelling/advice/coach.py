"""Puts a draft's advice together."""

from dataclasses import dataclass

from draftcast.modelling.advice.comparison import can_judge
from draftcast.modelling.advice.evidence import traits_changed
from draftcast.modelling.advice.highlights import Highlight, highlights
from draftcast.modelling.advice.past import Past
from draftcast.modelling.advice.pointers import Pointer, pointers
from draftcast.modelling.advice.reasons import Reason, reasons
from draftcast.modelling.advice.similar import SimilarPost, repeat_notice, similar_drafts, similar_posts
from draftcast.modelling.advice.suggestions import Suggestion, suggestions
from draftcast.modelling.advice.summary import Summary, summarise
from draftcast.modelling.advice.times import BestTime, Timing, timing
from draftcast.modelling.advice.trials import Trial
from draftcast.modelling.checks.checking import Check, check
from draftcast.modelling.scoring.scorer import Scorer
from draftcast.modelling.scoring.scores import Score
from draftcast.posts import Draft
from draftcast.text.lengths import length_on


@dataclass(frozen=True)
class Length:
    used: int
    limit: int


@dataclass(frozen=True, kw_only=True)
class Advice(Score):
    summary: Summary
    checks: list[Check]
    reasons: list[Reason]
    highlights: list[Highlight]
    suggestions: list[Suggestion]
    pointers: list[Pointer]
    best_times: list[BestTime]
    timing: str
    similar: list[SimilarPost]
    repeat: str | None
    length: Length | None  # unknown without an author's network


def advise(scorer: Scorer, past: Past, draft: Draft) -> Advice:
    """Where the model cannot judge the draft, only what the history itself says is given."""
    score = scorer.score([draft])[0]
    trial = Trial(scorer, draft) if score.scorable and can_judge(scorer, draft.kind) else None
    typed = trial.batch.drafts[0] if trial else scorer.batch([draft]).drafts[0]
    likeness = past.likeness(typed, trial)
    times = timing(trial, past) if trial else Timing("The model cannot tell which times suit this draft.")
    checks = check(draft, past.familiarity, past.direction(trial))
    words = highlights(trial, past.findings) if trial else []
    causes = reasons(trial, past, words, with_time=bool(times.best)) if trial else []
    if any(each.code == "hostile" for each in checks):  # its capitals, its "you" and its target are part of it
        words, causes = [it for it in words if it.effect < 0], [it for it in causes if it.effect < 0]
    edits = suggestions(trial, past, similar_drafts(past, likeness)) if trial else []
    mended = {key for each in edits for key in traits_changed(each.draft, typed, past.findings)}
    return Advice(
        **vars(score),
        summary=summarise(score, scorer, draft.kind, past),
        checks=checks,
        reasons=causes,
        highlights=words,
        suggestions=edits,
        pointers=pointers(past.findings, typed, mended),
        best_times=list(times.best),
        timing=times.sentence,
        similar=similar_posts(past, likeness),
        repeat=repeat_notice(typed, past),
        length=Length(*length_on(draft.author.network, draft.text)) if draft.author else None,
    )
