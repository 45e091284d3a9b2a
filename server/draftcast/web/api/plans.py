import io
from datetime import UTC, date, datetime, time
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from apiflask import APIBlueprint, FileSchema
from apiflask.fields import UploadFile
from flask import Response, request, send_file
from pydantic import BaseModel, Field, SkipValidation

from draftcast.errors import InvalidInputError, TooLargeError
from draftcast.history.files.inputs import Input
from draftcast.history.files.plans.headers import Vocabulary
from draftcast.history.files.plans.reading import Answers, Plan, read_pasted, read_plan
from draftcast.history.files.plans.rows import RowReader
from draftcast.history.files.plans.schedulers import SCHEDULERS
from draftcast.history.files.plans.writing import as_csv, as_xlsx
from draftcast.services.accounts.choices import zone_named
from draftcast.services.posts.importing import column_mapping
from draftcast.services.writing.plans.accounts import Accounts
from draftcast.services.writing.plans.downloads import added_columns, for_scheduler
from draftcast.services.writing.plans.entries import Entry, Unread, read_entries
from draftcast.services.writing.plans.scoring import Planner, ScoredPlan
from draftcast.services.writing.plans.timing import MOST_DAYS, Period
from draftcast.web.api.advice import advisers
from draftcast.web.guards import application, caller, granted_author, takes_uploads
from draftcast.web.schemas import Line, one

MOST_MB = 10

blueprint = APIBlueprint("plans", __name__)


class PlanUpload(BaseModel):
    file: UploadFile | None = Field(default=None, description="CSV, TSV or xlsx, with a column of text.")
    drafts: str | None = Field(default=None, description="In place of a file: drafts with blank lines between them.")
    author: Line | None = Field(default=None, description="For rows that name no account.")
    time_zone: Line | None = Field(default=None, description="For rows without any account. UTC, if absent.")
    days: int | None = Field(default=None, ge=1, le=MOST_DAYS, description="Gives untimed rows a time within these.")
    start: date | None = Field(
        default=None, ge=date(2000, 1, 1), lt=date(2199, 1, 1), description="The first of `days`. Tomorrow, if absent."
    )
    weekends: bool = True
    earliest: time | None = Field(default=None, description="The time of day before which no time is chosen.")
    latest: time | None = None
    suggestions: bool = Field(default=True, description="Without them, scoring is several times quicker.")
    columns: SkipValidation[list[str]] = Field(default=[], description="FIELD=HEADER, or FIELD= for no column.")
    accounts: SkipValidation[list[str]] = Field(default=[], description="NAME=ACCOUNT, or NAME= to leave its rows out.")
    zones: SkipValidation[list[str]] = Field(default=[], description="NAME=ZONE, such as CST=America/Chicago.")
    date_order: Literal["day-first", "month-first", ""] | None = None


class PlanDownload(PlanUpload):
    format: Literal["xlsx", "csv", "buffer", "publer"] = "xlsx"


class _Read(NamedTuple):
    content: bytes
    plan: Plan
    rows: list[Entry | Unread]
    period: Period | None
    planner: Planner


@blueprint.post("/plans/scores")
@takes_uploads
@blueprint.input(PlanUpload, location="files")
@blueprint.output(one(ScoredPlan))
def score_spreadsheet(files_data: PlanUpload) -> ScoredPlan:
    """Score planned posts, and with `days` give a time to those that have none.

    They are neither stored nor logged.
    """
    read = _read(files_data)
    return read.planner.score(read.plan, read.rows, read.period, suggest=files_data.suggestions)


@blueprint.post("/plans/spreadsheet")
@takes_uploads
@blueprint.input(PlanDownload, location="files")
@blueprint.output(FileSchema(), content_type="application/octet-stream")
def scored_spreadsheet(files_data: PlanDownload) -> Response:
    """The same spreadsheet with columns added, or the posts as a file that Buffer or Publer imports."""
    read, kind = _read(files_data), files_data.format
    if kind in SCHEDULERS:
        read.planner.give_times(read.rows, read.period)
        name, content = for_scheduler(kind, read.rows)
    else:
        added = added_columns(read.planner.score(read.plan, read.rows, read.period, suggest=files_data.suggestions))
        name = f"scored.{kind}"
        content = as_xlsx(read.plan, added, read.content) if kind == "xlsx" else as_csv(read.plan, added)
    return send_file(io.BytesIO(content), "application/octet-stream", True, name)


def _read(sent: PlanUpload) -> _Read:
    now, author = datetime.now(UTC), granted_author(sent.author) if sent.author else None
    zone = ZoneInfo(zone_named(sent.time_zone or "UTC"))
    period = _period(sent, now, ZoneInfo(author.time_zone) if author else zone)
    accounts = Accounts(application(), caller(), author, _pairs("accounts"))
    columns, vocabulary = (
        column_mapping(request.form.getlist("columns")),
        Vocabulary(application().plugins.layouts("plans")),
    )
    answers = Answers(columns, sent.date_order or None, accounts.handles, vocabulary)
    content, plan = _plan(sent, answers)
    zones = {name: ZoneInfo(zone_named(zone)) for name, zone in _pairs("zones").items()}
    rows = read_entries(RowReader(plan, now, sent.start, zones), accounts, zone)
    return _Read(content, plan, rows, period, Planner(advisers(), caller(), now))


def _plan(sent: PlanUpload, answers: Answers) -> tuple[bytes, Plan]:
    upload = request.files.get("file")
    if (upload is None) == (sent.drafts is None):
        raise InvalidInputError("Send either a file as the form field `file`, or text as `drafts`.")
    if upload is None:
        return b"", read_pasted(sent.drafts or "", answers)
    content = upload.stream.read((MOST_MB << 20) + 1)
    if len(content) > MOST_MB << 20:
        raise TooLargeError(f"A spreadsheet of planned posts may have {MOST_MB} MB. Save the posts alone, as CSV.")
    return content, read_plan(Input((upload.filename or "The file")[-200:], lambda: io.BytesIO(content)), answers)


def _period(sent: PlanUpload, now: datetime, zone: ZoneInfo) -> Period | None:
    if not (sent.days or sent.start):
        return None
    period = Period(sent.days or 7, sent.start, sent.weekends, sent.earliest, sent.latest)
    if period.bounds(now, zone)[1] < now:
        raise InvalidInputError("Those days have passed. Choose a later first day.")
    return period


def _pairs(field: str) -> dict[str, str]:
    pairs = [each.rpartition("=") for each in request.form.getlist(field) if each]
    if not all(equals for _, equals, _ in pairs):
        raise InvalidInputError(f"Give each of `{field}` as NAME=ANSWER.")
    return {name.strip(): answer.strip() for name, _, answer in pairs}
