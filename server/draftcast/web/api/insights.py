from apiflask import APIBlueprint

from draftcast.modelling.insights.overview import Insights
from draftcast.services.writing.evergreen import Reruns, worth_posting_again
from draftcast.services.writing.insights import Record, insights, track_record
from draftcast.web.guards import application, granted_author, server
from draftcast.web.schemas import one

blueprint = APIBlueprint("insights", __name__)


@blueprint.get("/authors/<author>/insights")
@blueprint.output(one(Insights))
def get_insights(author: str) -> Insights:
    """What to do more of and less of, every finding on words, formats and times, and the results over time."""
    return insights(application(), granted_author(author))


@blueprint.get("/authors/<author>/reruns")
@blueprint.output(one(Reruns))
def get_reruns(author: str) -> Reruns:
    """The best posts that name no date or passing event and have rested 90 days, scored for now."""
    return worth_posting_again(server().scorers, granted_author(author))


@blueprint.get("/authors/<author>/track-record")
@blueprint.output(one(Record))
def get_track_record(author: str) -> Record:
    """What the model that scores forecast for posts that it had not seen, and what they got."""
    return track_record(server().scorers, granted_author(author))
