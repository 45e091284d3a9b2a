from apiflask import APIBlueprint
from pydantic import Field

from draftcast.services.accounts.demo.account import SAMPLE_DRAFT, create_demo
from draftcast.services.queue.training import enqueue_training
from draftcast.web.guards import application, caller
from draftcast.web.schemas import Accepted, Body, Line

blueprint = APIBlueprint("demo", __name__)


class NewDemo(Body):
    time_zone: Line = Field(description="The clock that its posts keep to.", examples=["Europe/Lisbon"])


class AcceptedDemo(Accepted):
    author: str
    sample_draft: str


@blueprint.post("/demo")
@blueprint.input(NewDemo)
@blueprint.output(AcceptedDemo, status_code=202)
def add_demo(json_data: NewDemo) -> AcceptedDemo:
    """Add a demo account of made-up posts, and train it."""
    author = create_demo(application(), caller(), json_data.time_zone)
    return AcceptedDemo(job=enqueue_training(application(), author), author=str(author), sample_draft=SAMPLE_DRAFT)
