from apiflask import APIBlueprint
from flask import Response
from pydantic_core import to_json

from draftcast.modelling.scoring.scores import Score
from draftcast.services.writing.drafts import read_draft
from draftcast.web.guards import application, caller, server
from draftcast.web.schemas import DraftBody, one

blueprint = APIBlueprint("scores", __name__)


@blueprint.post("/score")
@blueprint.input(DraftBody)
@blueprint.output(one(Score))
def score(json_data: DraftBody) -> Response:
    """Score a draft.

    The draft is neither stored nor logged.
    """
    access = caller()
    (result,) = server().scorers.score([read_draft(application(), json_data.root, access)], access)
    return Response(to_json(result), content_type="application/json")  # skips validating what we made ourselves
