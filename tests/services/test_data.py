import io
import json
import logging
import zipfile

import pytest
from tests.support.stores import contents, score_of, stored_author, trained_author

from draftcast.errors import InvalidInputError
from draftcast.jobs.kinds.train import enqueue_training
from draftcast.services.access import OWNER, authenticate
from draftcast.services.backups import restore_backup, write_backup
from draftcast.services.logs import PrivateFormatter
from draftcast.services.people import add_person, members
from draftcast.services.personal_data import delete_account, leave_out, list_posts, write_everything
from draftcast.services.tokens import create_token, new_secret
from draftcast.store import copying


def test_a_backup_restores_everything_to_the_same_or_another_kind_of_database(any_app, make_app, tmp_path, monkeypatch):
    monkeypatch.setattr(copying, "USUAL_ROWS_AT_ONCE", 7)
    token = create_token(any_app, author_id=trained_author(any_app).id)
    add_person(any_app, "Ada", authors=["x:ada"])
    saved, score, backup = contents(any_app), score_of(any_app), tmp_path / "my backup?.db"
    write_backup(any_app, backup)
    assert backup.stat().st_mode & 0o077 == 0
    stored_author(any_app, "x:later")

    for app in (any_app, make_app(home=tmp_path / "elsewhere")):
        restore_backup(app, io.BytesIO(backup.read_bytes()))
        assert contents(app) == saved
        assert score_of(app) == score
        assert authenticate(app, "token", token)


def test_a_server_moved_to_postgresql_goes_on_adding_rows(app, make_app, postgres_url, tmp_path):
    add_person(app, "Ada", authors=[str(stored_author(app))])
    write_backup(app, tmp_path / "backup")
    moved = make_app(database_url=postgres_url)
    restore_backup(moved, io.BytesIO((tmp_path / "backup").read_bytes()))
    add_person(moved, "Bo", authors=[str(stored_author(moved, "x:bo"))])
    assert [each.authors for each in members(moved)] == [[], ["x:ada"], ["x:bo"]]


def test_a_damaged_backup_changes_nothing_and_a_good_one_is_never_overwritten(app, tmp_path):
    stored_author(app)
    write_backup(app, backup := tmp_path / "backup")
    saved, whole = contents(app), backup.read_bytes()
    for damaged in (b"", b"not a backup" * 100, whole[: len(whole) // 2]):
        with pytest.raises(InvalidInputError, match="Nothing was changed"):
            restore_backup(app, io.BytesIO(damaged))
    with pytest.raises(InvalidInputError, match="already exists"):
        write_backup(app, backup)
    assert contents(app) == saved


def test_an_export_holds_the_posts_and_the_choices(any_app):
    author, file = stored_author(any_app), io.BytesIO()
    leave_out(any_app, author, ["7"], True)
    write_everything(any_app, author, file)
    with zipfile.ZipFile(file) as archive:
        assert len(archive.read("posts.jsonl").splitlines()) == 60
        assert json.loads(archive.read("account.json"))["posts_left_out"] == ["7"]
    assert [post.key for post in list_posts(any_app, author, left_out=True).posts] == ["7"]
    assert list_posts(any_app, author, search="%").total == 0 < list_posts(any_app, author, search="PUPPY").total


def test_deleting_an_account_leaves_no_trace_of_it(any_app):
    stored_author(any_app, "x:other", count=1, seed=4)
    before = contents(any_app)
    author = trained_author(any_app, "x:vanishing")
    create_token(any_app, author_id=author.id)
    enqueue_training(any_app, author)
    delete_account(any_app, author, OWNER)
    assert contents(any_app) == before
    for file in any_app.settings.home.glob("*"):
        assert b"vanishing" not in file.read_bytes()


def test_a_log_line_keeps_no_secret_and_no_exception_s_message():
    token, draft = new_secret(), "my unannounced merger"
    try:
        raise ValueError(draft)
    except ValueError as error:
        failure = (ValueError, error, error.__traceback__)
    message = f"GET /sign-in/{token} with Bearer abc123 to redis://:hunter2@cache/0"
    line = PrivateFormatter().format(logging.LogRecord("any", logging.ERROR, "", 0, message, (), failure))
    assert not [secret for secret in (token, draft, "abc123", "hunter2") if secret in line]
    assert "ValueError" in line
    assert "test_data.py" in line
