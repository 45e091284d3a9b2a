"""A backup is one SQLite file, whichever database it came from, so it also moves a server to PostgreSQL."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO

import sqlalchemy as sa

from draftcast.errors import InvalidInputError
from draftcast.services.application import Application, Report, silently
from draftcast.services.discovery import modules_of
from draftcast.services.operations.scratch import scratch_folder
from draftcast.settings import Settings
from draftcast.store.copying import copy_database
from draftcast.store.database import Database


def write_backup(app: Application, target: Path, report: Report = silently) -> None:
    """Safe while the server runs. The file appears only once whole, and only its owner may read it."""
    if target.exists():
        raise InvalidInputError(f"{target} already exists. Give a new file's name.")
    if not target.parent.is_dir():
        raise InvalidInputError(f"There is no folder {target.parent}.")
    with scratch_folder(target.parent) as folder:
        partial = folder / "backup"
        with _opened(partial) as copy:
            copy_database(app.database, copy, report)
        partial.rename(target)


def restore_backup(app: Application, backup: IO[bytes], report: Report = silently, by: int | None = None) -> None:
    """Replaces everything stored, or changes nothing. Access that has been taken away stays so.

    The person that it is done `by` stays an admin, and signed in.
    """
    with scratch_folder() as folder:
        path = folder / "backup"  # a copy, since an older backup is migrated first
        with path.open("wb") as file:
            shutil.copyfileobj(backup, file)
        _check(path)
        with _opened(path) as saved:
            copy_database(saved, app.database, report, restoring=True, restorer_id=by)
    app.database.forget_deleted()


def _check(path: Path) -> None:
    try:
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("SELECT 1 FROM alembic_version, model_blobs LIMIT 0")
            sound = connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
    except sqlite3.Error:
        sound = False
    if not sound:
        raise InvalidInputError("The file is not a Draftcast backup, or is damaged. Nothing was changed.")


@contextmanager
def _opened(path: Path) -> Iterator[Database]:
    modules_of("draftcast.store")
    with closing(
        Database(Settings(database_url=sa.URL.create("sqlite", database=str(path)).render_as_string()))
    ) as database:
        database.migrate()
        yield database
