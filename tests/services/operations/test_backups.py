import io

import pytest
from tests.support.clients import client_for, signed_in_client
from tests.support.stores import contents, score_of, stored_author, trained_author

from draftcast.errors import InvalidInputError
from draftcast.jobs.workers import beat
from draftcast.services.operations.backups import restore_backup, write_backup
from draftcast.services.people.access import authenticate
from draftcast.services.people.roster import add_person, first_admin, listed_people, set_admin
from draftcast.services.people.tokens import create_token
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
    assert [each.authors for each in listed_people(moved)] == [[], ["x:ada"], ["x:bo"]]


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


def test_what_a_server_had_cached_does_not_come_back_after_a_restore_and_an_import(app, tmp_path):
    def shown(client):
        draft = {"author": "x:ada", "text": "Free tickets", "created_at": "2030-01-01T00:00:00Z"}
        return client.get("/api/v1/me").json["authors"][0]["posts"], client.post("/api/v1/score", json=draft).json

    stored_author(app, count=10)
    running = client_for(app, admin=True)
    write_backup(app, backup := tmp_path / "backup")
    stored_author(app, count=40)
    assert shown(running)[0] == 40
    restore_backup(app, io.BytesIO(backup.read_bytes()))
    stored_author(app, count=25)
    assert shown(running) == (25, shown(client_for(app, admin=True))[1])


def test_a_restore_keeps_the_workers_listed_and_its_admin_signed_in(any_app, make_app):
    app, old = any_app, first_admin(any_app)
    promoted = add_person(app, "promoted")
    backup = client_for(app, admin=True).get("/api/v1/backup").data
    set_admin(app, promoted, True)
    colleague, later = signed_in_client(app, old), signed_in_client(app, add_person(app, "later"))
    new_server = make_app(home=app.settings.home / "new")
    for server, admin in (
        (app, lambda: promoted),
        (app, lambda: add_person(app, "newcomer", admin=True)),
        (new_server, lambda: first_admin(new_server)),
    ):
        person = admin()
        session = signed_in_client(server, person)
        beat(server, "worker")
        assert session.put("/api/v1/backup", data=backup).status_code == 204
        assert session.get("/api/v1/me").json["name"] == person.name
        assert [each["role"] for each in session.get("/api/v1/queue").json["processes"]] == ["worker"]
    assert colleague.get("/api/v1/me").json["name"] == "admin"
    assert "You have been signed out" in later.get("/", follow_redirects=True).text
    assert "You have been signed out" not in client_for(app).get("/", follow_redirects=True).text


def test_a_restore_gives_nobody_the_place_of_a_namesake_who_is_no_admin(app, make_app, tmp_path):
    add_person(app, "sam")
    other = make_app(home=tmp_path / "other")
    session = signed_in_client(other, add_person(other, "sam", admin=True))
    session.put("/api/v1/backup", data=client_for(app, admin=True).get("/api/v1/backup").data)
    assert session.get("/api/v1/me").status_code == 401
    assert [(each.name, each.admin) for each in listed_people(other)] == [("admin", True), ("sam", False)]
