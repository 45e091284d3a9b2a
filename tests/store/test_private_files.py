import logging
import os

import pytest
from tests.support.stores import stored_author

from draftcast.services.operations import logs


@pytest.fixture
def home(tmp_path):
    """A folder that anyone may read, under a umask that hides nothing."""
    before = os.umask(0)
    (tmp_path / "home").mkdir(0o755)
    yield tmp_path / "home"
    os.umask(before)


def modes(folder):
    return {path.name: path.stat().st_mode & 0o777 for path in folder.iterdir()}


@pytest.mark.parametrize("by_url", [False, True])
def test_a_database_and_its_side_files_are_private_new_or_old(home, make_app, by_url):
    url = f"sqlite:///{home}/draftcast.db" if by_url else None
    private = dict.fromkeys(["draftcast.db", "draftcast.db-wal", "draftcast.db-shm"], 0o600)
    stored_author(make_app(database_url=url), count=1)
    assert modes(home) == private
    for path in home.iterdir():
        path.chmod(0o644)
    stored_author(make_app(database_url=url), count=1)
    assert modes(home) == private


def test_logs_are_private_new_old_or_moved_aside(home, app, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    for name in ("draftcast.log", "draftcast.log.1"):
        (home / name).write_text("An old line\n")
    private = dict.fromkeys(modes(home), 0o600)
    logs.start_logging(app.settings)
    assert modes(home) == private
    monkeypatch.setattr(logs, "MOST_BYTES", 1)
    logging.getLogger("draftcast").warning("A new line")
    assert (modes(home), len(logs.latest_lines(app.settings, 9))) == (private, 1)


def test_downloads_and_backups_are_private(home, app, draftcast):
    stored_author(app, count=1)
    draftcast("authors", "export", "x:ada", home / "ada.zip")
    draftcast("backup", home / "backup")
    assert (modes(home)["ada.zip"], modes(home)["backup"]) == (0o600, 0o600)
