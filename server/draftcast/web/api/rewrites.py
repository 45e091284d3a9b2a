from dataclasses import dataclass
from typing import Any

from apiflask import APIBlueprint
from flask import current_app
from pydantic import BaseModel, Field, RootModel, SkipValidation

from draftcast.errors import InvalidInputError, UnavailableError
from draftcast.modelling.rewrites import ranking
from draftcast.services.writing.drafts import read_draft
from draftcast.services.writing.language_model import LanguageModel
from draftcast.services.writing.rewriting import MOST_CANDIDATES, Rewriters, ranking_record
from draftcast.web.api.advice import advisers
from draftcast.web.guards import application, caller
from draftcast.web.schemas import Draft, one

blueprint = APIBlueprint("rewrites", __name__)


class DraftToRewrite(Draft):
    candidates: list[str] | None = Field(
        default=None, max_length=MOST_CANDIDATES, description="Texts to judge, in place of asking the language model."
    )


class RewritesBody(RootModel[SkipValidation[DraftToRewrite]]):
    pass


@dataclass(frozen=True)
class Rewrite:
    draft: dict[str, Any]  # as `/score` takes it
    score: float
    gain: float


@dataclass(frozen=True, kw_only=True)
class Ranking(ranking.Ranking):
    rewrites: list[Rewrite]  # type: ignore[assignment]


class Rewriter(BaseModel):
    server: str | None = None
    model: str | None = None
    problem: str | None = Field(default=None, description="Where none can be asked: why, and how to set one.")


@blueprint.get("/rewriter")
@blueprint.output(Rewriter)
def rewriter() -> Rewriter:
    """The language model that `/rewrites` would ask. This sends it nothing."""
    try:
        model = LanguageModel.of(application().settings)
    except UnavailableError as error:
        return Rewriter(problem=str(error))
    return Rewriter(server=model.server, model=model.model)


@blueprint.post("/rewrites")
@blueprint.input(RewritesBody)
@blueprint.output(one(Ranking))
def rewrites(json_data: RewritesBody) -> dict[str, Any]:
    """Rank other wordings of a draft, and reject those that change what it says.

    Without `candidates`, the draft and up to three of its author's posts go to the language model that the admin set.
    409 if there is none, and 503 if it fails, the server is busy, or the guard's model is still being downloaded.
    `rewrites` come best first, even those that lose points.

    A draft may have 1,000 characters, and a request 100 candidates of 60,000 characters in all. A candidate is rejected
    unchecked if it and the draft exceed the guard's 512 tokens, or if its turn has not come within 45 seconds.
    """
    record: Any = json_data.root
    draft, candidates = read_draft(application(), record, caller()), record.get("candidates")
    rewriters: Rewriters = current_app.extensions.setdefault("rewriters", Rewriters(advisers()))
    if candidates is None:
        return ranking_record(rewriters.rewrite(draft, caller()))
    if not isinstance(candidates, list) or not all(isinstance(text, str) for text in candidates):
        raise InvalidInputError("`candidates` must be a list of texts.")
    return ranking_record(rewriters.judge(draft, candidates, caller()))
