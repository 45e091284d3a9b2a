"""The module that picks an archive's posts out in the browser. Node has the same Blob and stream APIs."""

import json
import struct
import subprocess
import zipfile
from pathlib import Path

import pytest
from tests.history.exports import (
    ACTOR,
    PUBLIC,
    activity,
    bring,
    day,
    outbox,
    script,
    write,
    write_zip,
)
from tests.history.files.test_tables import SAVED_AS
from tests.history.files.test_x_files import ARCHIVE
from tests.support.programs import require
from tests.support.stores import stored_author

from draftcast.services.accounts.choices import choose
from draftcast.services.accounts.naming import named_author
from draftcast.services.accounts.personal_data import write_everything
from draftcast.services.posts.importing import import_files


def pick(*paths):
    command = [require("node"), Path(__file__).with_name("pick.js"), *paths]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


@pytest.mark.parametrize("form", ["deflated", "stored", "ZIP64"])
def test_an_x_archive_gives_what_the_server_would_open_and_no_more(app, tmp_path, monkeypatch, form):
    if form == "ZIP64":
        monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 100)  # every size and offset past this takes a ZIP64 field
    path = write_zip(tmp_path / "a.zip", ARCHIVE, zipfile.ZIP_STORED if form == "stored" else zipfile.ZIP_DEFLATED)
    if form == "ZIP64":  # as in a real one, the plain end record cannot say where the directory is
        path.write_bytes(path.read_bytes()[:-10] + b"\xff" * 8 + b"\x05\0hello")
    files = pick(path)["files"]
    assert "mail.example" not in files["account.js"]
    assert files["tweets-part1.js"] == ARCHIVE["data/tweets-part1.js"]
    assert bring(app, tuple(files.values())).authors[0].added == 2
    assert files.keys() == {Path(name).name for name in import_files(app, [path]).files}


def test_private_mastodon_posts_stay_behind(app, tmp_path):
    items = outbox(activity(day(0)), activity(day(1), to=[], cc=PUBLIC), activity(day(2), "Secret", to=[ACTOR]))
    picked = pick(write_zip(tmp_path / "a.zip", {"outbox.json": items, "bookmarks.json": "{}"}))
    assert (list(picked["files"]), picked["withheld"], "Secret" in str(picked)) == (["outbox.json"], 1, False)
    assert bring(app, picked["files"]["outbox.json"]).authors[0].added == 2


def test_draftcasts_own_download_is_read_back_with_its_choices(app, make_app, tmp_path):
    first = make_app(home=tmp_path / "first")
    choose(first, stored_author(first, count=2), time_zone="Asia/Tokyo")
    with (tmp_path / "a.zip").open("wb") as file:
        write_everything(first, named_author(first, "x:ada"), file)
    assert bring(app, tuple(pick(tmp_path / "a.zip")["files"].values())).authors[0].added == 2
    assert named_author(app, "x:ada").time_zone == "Asia/Tokyo"


def test_sheets_pass_through_and_loose_private_files_do_not(tmp_path):
    files = {"a.xlsx": SAVED_AS["workbook"], "a.csv": "a,b", "dm.js": script("direct_messages", ["Secret"])}
    assert list(pick(*write(tmp_path, files))["files"]) == ["a.xlsx", "a.csv"]


def test_what_cannot_serve_is_refused_with_a_message(tmp_path):
    bomb = write_zip(tmp_path / "bomb.zip", {"tweets.js": " " * 30_000_000}).read_bytes()
    files = {
        "far more than": bomb,
        "damaged": bomb.replace(struct.pack("<I", 30_000_000), struct.pack("<I", 30)),
        "cut short": bomb[:-30],
        "holds no tweets.js": write_zip(tmp_path / "b.zip", {"data/like.js": "", "a.json": ""}).read_bytes(),
    }
    for message, content in files.items():
        assert message in pick(*write(tmp_path, {"a.zip": content}))["error"]
