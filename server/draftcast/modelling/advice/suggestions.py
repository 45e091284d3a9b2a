"""The edits that the model, asked again, scores clearly higher."""

from dataclasses import dataclass
from itertools import chain, islice

import numpy as np

from draftcast.modelling.advice.comparison import CLEAR_CHANCE
from draftcast.modelling.advice.edits import form_edits
from draftcast.modelling.advice.hashtags import hashtag_edits
from draftcast.modelling.advice.past import Past
from draftcast.modelling.advice.trials import OPENING, Trial
from draftcast.plugin import Array
from draftcast.posts import Draft
from draftcast.text.lengths import length_on

MOST_TRIED = 10  # with the embedding held
MOST_RESCORED, MOST_SUGGESTIONS = 5, 3
LEAST_GAIN = 2.0  # points


@dataclass(frozen=True)
class Suggestion:
    kind: str
    text: str
    draft: Draft
    score: float
    gain: float


def suggestions(trial: Trial, past: Past, likeness: Array) -> list[Suggestion]:
    """The best of each kind, best first. A draft without an author is held to X's limit, which is the tightest."""
    draft = trial.draft
    network = draft.author.network if draft.author else "x"
    if length_on(network, draft.text).used > OPENING:
        return []  # no edit would bring it within any network's limit
    tried = islice(chain(form_edits(draft), hashtag_edits(draft, past, likeness)), MOST_TRIED)
    edits = [edit for edit in tried if length_on(network, edit.draft.text).fits]
    if len(edits) > MOST_RESCORED:
        rough = trial.merits([edit.draft for edit in edits], hold=trial.embeddings)
        edits = [edits[place] for place in np.argsort(-rough)[:MOST_RESCORED]]
    merits = trial.merits([edit.draft for edit in edits])
    gains, best = trial.gains(merits).tolist(), dict[str, Suggestion]()
    for place in np.argsort(-merits):
        edit, gain = edits[place], gains[place]
        chance = trial.scale.chance_of_beating(merits[place], trial.merit, rewording=edit.draft.text != draft.text)
        if gain >= LEAST_GAIN and chance >= CLEAR_CHANCE:
            best.setdefault(edit.kind, Suggestion(edit.kind, edit.text, edit.draft, trial.score + gain, gain))
    return list(best.values())[:MOST_SUGGESTIONS]
