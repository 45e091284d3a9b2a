from apiflask import APIBlueprint

from draftcast.modelling.insights.overview import Insights
from draftcast.services.writing.insights import Record, insights, track_record
from draftcast.web.guards import application, granted_author, server
from draftcast.web.schemas import one

blueprint = APIBlueprint("insights", __name__)


@blueprint.get("/authors/<author>/insights")
@blueprint.output(one(Insights))
def get_insights(author: str) -> Insights:
    """The account's results over time, and the words, formats and times that went with better or worse ones."""
    return insights(application(), granted_author(author))


@blueprint.get("/authors/<author>/track-record")
@blueprint.output(one(Record))
def get_track_record(author: str) -> Record:
    """What the model that scores forecast for posts that it had not seen, and what they got."""
    return track_record(server().scorers, granted_author(author))
