"""A disk that is full or read-only is named as the cause, through each door."""

import errno
import resource
import tempfile
from contextlib import contextmanager

import pytest
from tests.support.stores import store
from tests.support.timelines import made_up_timeline

from draftcast.errors import UnavailableError


@contextmanager
def no_room():
    """No write to any file succeeds, which SQLite reports as "disk I/O error"."""
    tempfile.gettempdir()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def failing(number, *name):
    def fail(*_, **__):
        raise OSError(number, "refused", *name)

    return fail


def test_full_at_the_start(app, draftcast):
    with no_room():
        result = draftcast("authors", "list")
    assert (result.exit_code, f"The disk that holds {app.settings.home} is full" in result.stderr) == (1, True)
    assert draftcast("authors", "list").exit_code == 0


def test_full_during_an_import(app):
    with app.database.read() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count=1")
    with pytest.raises(UnavailableError, match=r"The disk that holds .* is full"):
        store(app, made_up_timeline(count=200))


def test_read_only(app, draftcast, monkeypatch):
    """Permissions do not stop root, who runs the tests in some containers."""
    (app.settings.home / "draftcast.db").mkdir(parents=True)
    monkeypatch.setattr(tempfile, "TemporaryFile", failing(errno.EROFS))
    assert f"The folder {app.settings.home} is read-only" in draftcast("authors", "list").stderr


def test_full_outside_the_database(client, draftcast, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "draftcast.services.operations.backups.copy_database", failing(errno.ENOSPC, str(tmp_path / "new"))
    )
    said, answer = f"The disk that holds {tmp_path} is full", client.get("/api/v1/backup")
    assert (answer.status_code, said in answer.json["message"]) == (503, True)
    assert said in draftcast("backup", tmp_path / "backup").stderr
