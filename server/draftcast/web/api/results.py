from datetime import date

from apiflask import APIBlueprint, FileSchema
from flask import Response, render_template
from pydantic import BaseModel, Field

from draftcast.modelling.advice.phrases import counted, day_of
from draftcast.modelling.results.wording import amount, on_average
from draftcast.posts import Kind
from draftcast.services.results.listing import ResultPage, list_results, whole
from draftcast.services.results.reviewing import Review, review
from draftcast.services.results.summaries import Period, summarise
from draftcast.store.database import LARGEST_ID
from draftcast.web.guards import granted_author, server
from draftcast.web.schemas import one

blueprint = APIBlueprint("results", __name__)

# The summary carries its own styles, and may load and run nothing.
SUMMARY_POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'"


class OfKind(BaseModel):
    kind: Kind | None = None


class ResultFilter(OfKind):
    limit: int = Field(default=50, ge=1, le=10_000)
    offset: int = Field(default=0, ge=0, le=LARGEST_ID)


class SummaryChoice(BaseModel):
    period: Period = "week"
    day: date | None = Field(
        default=None, ge=date(1970, 1, 1), le=date(2999, 12, 31), description="Any in it. If absent, the latest post's."
    )


@blueprint.get("/authors/<author>/results")
@blueprint.input(ResultFilter, location="query")
@blueprint.output(one(ResultPage))
def results(author: str, query_data: ResultFilter) -> ResultPage:
    """The latest posts, each with the score and forecast of a model that had not seen it, and what it got.

    `actual` is null until the count has settled. A `held_out` post was forecast in a training, for the goal alone.
    """
    return list_results(server().scorers, granted_author(author), **query_data.model_dump())


@blueprint.get("/authors/<author>/results/review")
@blueprint.input(OfKind, location="query")
@blueprint.output(one(Review))
def review_results(author: str, query_data: OfKind) -> Review:
    """Whether higher scores went with better results, and the biggest surprises."""
    return review(server().scorers, granted_author(author), query_data.kind)


@blueprint.get("/authors/<author>/results/summary")
@blueprint.input(SummaryChoice, location="query")
@blueprint.output(FileSchema(type="string", format="binary"), content_type="text/html")
def summary(author: str, query_data: SummaryChoice) -> Response:
    """A week or a month as one self-contained page, fit to forward."""
    found = summarise(server().scorers, granted_author(author), query_data.period, query_data.day)
    wording = {each.__name__: each for each in (amount, counted, day_of, on_average, whole)}
    page = render_template("summary.html", summary=found, **wording)
    return Response(page, mimetype="text/html", headers={"Content-Security-Policy": SUMMARY_POLICY})
