"""The editors' edits that the model, asked again, scores higher, and the best combination of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, zip_longest
from typing import Literal, NamedTuple

import numpy as np

from draftcast.modelling.advice.evidence import BestPost, best_posts, sentence_on, sureness, traits_changed
from draftcast.modelling.advice.past import Past
from draftcast.modelling.advice.trials import OPENING, Trial
from draftcast.modelling.checks.hostility import harsh_spans
from draftcast.modelling.hosting.editing import Proposal, keeps_attachments
from draftcast.posts import Draft
from draftcast.text.lengths import length_on

MOST_TRIED = 12  # with the embedding held
MOST_RESCORED, MOST_COMBINED, MOST_SINGLES = 6, 3, 3
LEAST_GAIN, LEAST_SHARE = 1.0, 0.5  # points: of a suggestion, and of an edit within a combination
COMBINED = "combined"

Basis = Literal["own", "model", "others"]
FROM_MODEL = "Your own posts suggest this, but do not prove it."
FROM_OTHERS = "This rests mostly on other authors’ posts, not on yours."


@dataclass(frozen=True)
class Suggestion:
    kind: str
    text: str
    draft: Draft
    score: float
    gain: float
    basis: Basis
    evidence: str
    example: BestPost | None


class _Scored(NamedTuple):
    edit: Proposal
    gain: float


def suggestions(trial: Trial, past: Past, similar: Sequence[Draft]) -> list[Suggestion]:
    """Best first: one of each kind, and a combination where it beats every edit in it."""
    if _length(trial.draft) > OPENING:
        return []  # no edit would bring it within any network's limit
    by_editor = (past.editors.proposals(kind, trial.draft, similar) for kind in past.editors.kinds)
    in_turn = [edit for edit in chain(*zip_longest(*by_editor)) if edit][:MOST_TRIED]
    edits = [edit for edit in in_turn if _is_fit_to_offer(edit.draft, trial, past)]
    if len(edits) > MOST_RESCORED:
        rough = trial.merits([edit.draft for edit in edits], hold=trial.embeddings)
        edits = [edits[place] for place in np.argsort(-rough)[:MOST_RESCORED]]
    best: dict[str, _Scored] = {}
    for each in _scored(edits, trial):
        best.setdefault(each.edit.kind, each)
    ranked = list(best.values())
    shown = [it for it in _combination(ranked, trial, past, similar) + ranked[:MOST_SINGLES] if it.gain >= LEAST_GAIN]
    owed = trial.owed_to_others([each.edit.draft for each in shown])
    found = (_suggestion(each, others, trial, past) for each, others in zip(shown, owed, strict=True))
    return sorted(found, key=lambda each: -each.gain)


def _scored(edits: Sequence[Proposal], trial: Trial) -> list[_Scored]:
    """Best first."""
    gains = trial.gains(trial.merits([edit.draft for edit in edits])).tolist()
    return sorted(map(_Scored, edits, gains), key=lambda each: -each.gain)


def _combination(singles: list[_Scored], trial: Trial, past: Past, similar: Sequence[Draft]) -> list[_Scored]:
    """Of the best two edits of the text or the best three, if either beats the best one."""
    helping = [it for it in singles if it.gain >= LEAST_SHARE and it.edit.draft.has_media == trial.draft.has_media]
    sizes = range(2, min(len(helping), MOST_COMBINED) + 1)
    made = (_in_sequence([each.edit for each in helping[:size]], past, similar) for size in sizes)
    chosen, bar = [], helping[0].gain if helping else 0.0
    scored = _scored([edit for edit in made if edit and _is_fit_to_offer(edit.draft, trial, past)], trial)
    for each in sorted(scored, key=lambda each: len(each.edit.text)):
        if each.gain >= bar + LEAST_SHARE:
            chosen, bar = [each], each.gain
    return chosen


def _in_sequence(edits: list[Proposal], past: Past, similar: Sequence[Draft]) -> Proposal | None:
    """Each editor is asked again about what the last one left, so that none makes an edit that no longer suits."""
    first, *later = sorted(edits, key=lambda edit: past.editors.kinds.index(edit.kind))
    done = [first]
    for edit in later:
        offered = past.editors.proposals(edit.kind, done[-1].draft, similar)
        if not (same := [each for each in offered if each.text == edit.text] or offered[:1] * (len(offered) == 1)):
            return None
        done.append(same[0])
    return Proposal(COMBINED, ". ".join(edit.text for edit in done), done[-1].draft)


def _length(draft: Draft) -> int:
    return length_on(_network(draft), draft.text).used


def _network(draft: Draft) -> str:
    """A draft without an author is held to X's limit, which is the tightest."""
    return draft.author.network if draft.author else "x"


def _is_fit_to_offer(edited: Draft, trial: Trial, past: Past) -> bool:
    return (
        length_on(_network(edited), edited.text).fits
        and keeps_attachments(trial.draft, edited)
        and -1 not in traits_changed(edited, trial.batch.drafts[0], past.findings).values()
        and not _is_harsher(edited.text, trial.draft.text)
    )


def _is_harsher(edited: str, text: str) -> bool:
    """With more harsh wording, or with it moved up."""
    if not (after := harsh_spans(edited)):
        return False
    before = harsh_spans(text)
    return len(after) > len(before) or after[0][0] < before[0][0] - max(len(text) - len(edited), 0)


def _suggestion(scored: _Scored, owed_to_others: bool, trial: Trial, past: Past) -> Suggestion:
    (kind, text, draft), findings = scored.edit, past.findings
    grounded = partial(Suggestion, kind, text, draft, trial.score + scored.gain, scored.gain)
    changed = traits_changed(draft, trial.batch.drafts[0], findings)
    if proven := [key for key in changed if findings.effects[key].verdict != "unclear"]:
        key = max(proven, key=lambda key: sureness(key, findings))
        return grounded("own", sentence_on(key, findings, draft.kind), next(iter(best_posts(key, findings)), None))
    return grounded("others", FROM_OTHERS, None) if owed_to_others else grounded("model", FROM_MODEL, None)
