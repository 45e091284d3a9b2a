import shutil
import tempfile

from apiflask import APIBlueprint, EmptySchema, FileSchema
from flask import Response, request, send_file
from pydantic import BaseModel, Field

from draftcast.services.operations.backups import restore_backup, write_backup
from draftcast.services.operations.doctor import Finding, examine
from draftcast.services.operations.logs import latest_lines
from draftcast.services.operations.plugins.states import PluginState, plugin_states
from draftcast.services.operations.scratch import scratch_folder
from draftcast.store.database import now
from draftcast.web.guards import admin_only, application, caller, takes_uploads
from draftcast.web.schemas import many

blueprint = APIBlueprint("operations", __name__)

BACKUP_TYPE = "application/vnd.sqlite3"


class LogLength(BaseModel):
    lines: int = Field(default=200, ge=1, le=5000)


class Log(BaseModel):
    lines: list[str]


@blueprint.get("/plugins")
@admin_only
@blueprint.output(many(PluginState))
def plugins() -> list[PluginState]:
    """The installed families and learners, and their errors."""
    return plugin_states(application())


@blueprint.get("/doctor")
@admin_only
@blueprint.output(many(Finding))
def doctor() -> list[Finding]:
    """Check everything that the server depends on."""
    return examine(application())


@blueprint.get("/logs")
@admin_only
@blueprint.input(LogLength, location="query")
@blueprint.output(Log)
def logs(query_data: LogLength) -> Log:
    """The end of the log on the machine that answers."""
    return Log(lines=latest_lines(application().settings, query_data.lines))


@blueprint.get("/backup")
@admin_only
@blueprint.output(FileSchema(), content_type=BACKUP_TYPE)
def backup() -> Response:
    """Download a backup of everything stored."""
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it; a slow download leaves no named copy)
    with scratch_folder() as folder:
        write_backup(application(), path := folder / "whole")
        with path.open("rb") as whole:
            shutil.copyfileobj(whole, file)
    size, name = file.tell(), f"draftcast-{now():%Y-%m-%d}.backup"
    file.seek(0)
    response = send_file(file, BACKUP_TYPE, as_attachment=True, download_name=name)
    response.content_length = size
    return response


@blueprint.put("/backup")
@admin_only
@takes_uploads
@blueprint.output(EmptySchema, status_code=204)
def restore() -> None:
    """Replace everything stored with the backup sent as the body.

    People and tokens become those of the backup, less any access that has since been taken away. The caller stays.
    """
    restore_backup(application(), request.stream, by=caller().person_id)
