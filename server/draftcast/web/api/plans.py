import io
from typing import Literal

from apiflask import APIBlueprint, FileSchema
from apiflask.fields import UploadFile
from flask import Response, request, send_file
from pydantic import BaseModel, Field, SkipValidation

from draftcast.errors import InvalidInputError, TooLargeError
from draftcast.history.files.inputs import Input
from draftcast.history.files.plans import Plan, read_plan
from draftcast.history.files.writing import as_csv, as_xlsx
from draftcast.services.posts.importing import column_mapping
from draftcast.services.writing.plans import ScoredPlan, score_plan, with_scores
from draftcast.web.guards import caller, granted_author, server, takes_uploads
from draftcast.web.schemas import Line, one

MOST_MB = 10

blueprint = APIBlueprint("plans", __name__)


class PlanUpload(BaseModel):
    file: UploadFile = Field(description="CSV, TSV or xlsx, with a column of text.")
    author: Line | None = Field(default=None, description="For rows that name no account.")
    columns: SkipValidation[list[str]] = Field(default=[], description="FIELD=HEADER, for each unusual column.")
    date_order: Literal["day-first", "month-first", ""] | None = None


class PlanDownload(PlanUpload):
    format: Literal["xlsx", "csv"] = "xlsx"


@blueprint.post("/plans/scores")
@takes_uploads
@blueprint.input(PlanUpload, location="files")
@blueprint.output(one(ScoredPlan))
def score_spreadsheet(files_data: PlanUpload) -> ScoredPlan:
    """Score a spreadsheet of planned posts.

    It is neither stored nor logged.
    """
    return _scored(files_data)[1]


@blueprint.post("/plans/spreadsheet")
@takes_uploads
@blueprint.input(PlanDownload, location="files")
@blueprint.output(FileSchema(), content_type="application/octet-stream")
def scored_spreadsheet(files_data: PlanDownload) -> Response:
    """The same spreadsheet, with columns of scores added."""
    table = with_scores(*_scored(files_data))
    content = as_xlsx(table) if files_data.format == "xlsx" else as_csv(table)
    return send_file(io.BytesIO(content), "application/octet-stream", True, f"scored.{files_data.format}")


def _scored(sent: PlanUpload) -> tuple[Plan, ScoredPlan]:
    author, upload = granted_author(sent.author) if sent.author else None, request.files.get("file")
    if upload is None:
        raise InvalidInputError("No file came with the request. Send one as the form field `file`.")
    content = upload.stream.read((MOST_MB << 20) + 1)
    if len(content) > MOST_MB << 20:
        raise TooLargeError(f"A spreadsheet of planned posts may have {MOST_MB} MB. Save the posts alone, as CSV.")
    file = Input((upload.filename or "The file")[-200:], lambda: io.BytesIO(content))
    plan = read_plan(file, column_mapping(request.form.getlist("columns")), sent.date_order or None)
    return plan, score_plan(server().scorers, plan, author, caller())
