import tempfile
from typing import Literal

from apiflask import APIBlueprint, FileSchema
from apiflask.fields import UploadFile
from flask import Response, request, send_file
from pydantic import BaseModel, Field, SkipValidation

from draftcast.errors import InvalidInputError, TooLargeError
from draftcast.services.posts.importing import ImportOptions, column_mapping, export_lines, read_options
from draftcast.services.queue.posts import enqueue_import
from draftcast.web.guards import application, caller, granted_author, takes_uploads
from draftcast.web.schemas import Accepted, Line

MOST_FILES = 500

blueprint = APIBlueprint("imports", __name__)


class Upload(BaseModel):
    files: list[UploadFile] = Field(description="Archives, their files alone, spreadsheets or JSON.")
    author: Line | None = Field(default=None, description="Needed only where the files do not say.")
    columns: SkipValidation[list[str]] = Field(default=[], description="FIELD=HEADER, for each unusual column.")
    time_zone: Line | None = Field(
        default=None, description="For times that name none, and a new account. UTC, if absent."
    )
    date_order: Literal["day-first", "month-first", ""] | None = None


@blueprint.post("/imports")
@takes_uploads
@blueprint.input(Upload, location="files")
@blueprint.output(Accepted, status_code=202)
def import_files(files_data: Upload) -> Accepted:
    """Import posts from files. The job's result says what was added, updated and left out."""
    app, sent, files = application(), files_data, [file for file in request.files.getlist("files") if file]
    if not files:
        raise InvalidInputError("No file came with the request. Send one or more as the form field `files`.")
    if len(files) > MOST_FILES:
        raise TooLargeError(f"Send at most {MOST_FILES} files at once.")
    columns = column_mapping(request.form.getlist("columns"))  # APIFlask reads only the first
    options = ImportOptions(sent.author, columns, sent.time_zone, sent.date_order or None)
    read_options(app, options, caller())
    named = [((file.filename or "")[-200:], file.stream) for file in files]
    return Accepted(job=enqueue_import(app, named, options, caller()))


@blueprint.get("/authors/<author>/export")
@blueprint.output(FileSchema(), content_type="application/jsonl")
def export_posts(author: str) -> Response:
    """The account's posts as JSON Lines, which an import reads back."""
    stored = granted_author(author)
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it; a slow download holds no transaction)
    file.writelines(line.encode() for line in export_lines(application(), stored))
    file.seek(0)
    return send_file(file, "application/jsonl", as_attachment=True, download_name=f"{stored.handle}.jsonl")
