from dataclasses import dataclass
from typing import Any

from apiflask import APIBlueprint
from flask import current_app
from pydantic import SkipValidation

from draftcast.modelling.advice import coach
from draftcast.modelling.advice.comparison import Comparison
from draftcast.modelling.advice.evidence import BestPost
from draftcast.modelling.advice.suggestions import Basis
from draftcast.services.writing.advising import Advisers, advice_record
from draftcast.services.writing.drafts import read_draft
from draftcast.web.guards import application, caller, server
from draftcast.web.schemas import Body, Draft, DraftBody, one

blueprint = APIBlueprint("advice", __name__)


class TwoDrafts(Body):
    a: SkipValidation[Draft]
    b: SkipValidation[Draft]


@dataclass(frozen=True)
class Suggestion:
    kind: str
    text: str
    draft: dict[str, Any]  # as `/score` takes it
    score: float
    gain: float
    basis: Basis
    evidence: str
    example: BestPost | None


@dataclass(frozen=True, kw_only=True)
class Advice(coach.Advice):
    suggestions: list[Suggestion]  # type: ignore[assignment]


def advisers() -> Advisers:
    """The web worker's own, with its cache of past posts."""
    found: Advisers = current_app.extensions.setdefault("advisers", Advisers(server().scorers))
    return found


@blueprint.post("/advice")
@blueprint.input(DraftBody)
@blueprint.output(one(Advice))
def advice(json_data: DraftBody) -> dict[str, Any]:
    """Score a draft, and say why and what would do better.

    Offsets count code points of the text as sent. Effects and gains are in points of score, and a positive one helps.
    For a planned time, set `created_at`. The draft is neither stored nor logged.

    `/score` gives each suggestion's `draft` its `score`. Its `kind` is an editor's name, or `combined` for the best
    edits together. Its `basis` is `own` if a finding of the author's supports it, `others` if over half of the gain
    comes from the general model, and otherwise `model`.

    `best_times` lie in the week around the planned day, or else in the coming one. `repeat` is a sentence if the draft
    nearly repeats a recent post. `length` is null without an author, and any sentence of `summary` may be null.
    """
    return advice_record(advisers().advise(read_draft(application(), json_data.root, caller()), caller()))


@blueprint.post("/compare")
@blueprint.input(TwoDrafts)
@blueprint.output(one(Comparison))
def compare(json_data: TwoDrafts) -> Comparison:
    """The chance that draft `a` does better than draft `b` by the same author, and a verdict on `a`.

    The verdict is `better` from 53% and `worse` up to 47%. If either draft is unscored or too long, or the model has no
    skill, the chance is a half, the verdict is `too_close`, and `no_contest` says why.
    """
    first, second = (read_draft(application(), record, caller()) for record in (json_data.a, json_data.b))
    return advisers().compare(first, second, caller())
