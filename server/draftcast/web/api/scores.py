from apiflask import APIBlueprint

from draftcast.modelling.scoring import Score
from draftcast.services.drafts import read_draft
from draftcast.web.guards import application, caller, server
from draftcast.web.schemas import DraftBody, one

blueprint = APIBlueprint("scores", __name__)


@blueprint.post("/score")
@blueprint.input(DraftBody)
@blueprint.output(one(Score))
def score(json_data: DraftBody) -> Score:
    """Score a draft.

    The draft is neither stored nor logged.
    """
    return server().scorers.score([read_draft(application(), json_data.root, caller())], caller())[0]
