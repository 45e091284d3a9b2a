"""Access that has ended stays ended: after its giver leaves, after a restore, after a change of password."""

import io
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from tests.support.clients import client_for, signed_in_client
from tests.support.stores import stored_author

from draftcast.services.operations.backups import restore_backup, write_backup
from draftcast.services.people import roster, sessions
from draftcast.services.people.access import OWNER, authenticate
from draftcast.services.people.pairing import create_pairing_code, pair
from draftcast.services.people.roster import add_person, first_admin
from draftcast.services.people.tokens import create_token, revoke_token
from draftcast.store.sources import delete_source, list_sources, put_source

OLD, NEW = "correct horse battery", "a newer and longer one"


def secret_of(link):
    return urlsplit(link).path.rpartition("/")[2]


def session_of(app, person):
    return sessions.sign_in_by_link(app, secret_of(sessions.sign_in_link(app, person.id, "http://localhost")))


def set_password(app, session, *passwords):
    sessions.set_password(app, authenticate(app, "session", session), *passwords)


@pytest.mark.parametrize("how", ["removed", "demoted", "leaves"])
def test_what_an_admin_made_ends_with_their_rights(any_app, how):
    app, other, maker = any_app, first_admin(any_app), add_person(any_app, "maker", admin=True)
    stored_author(app, count=1)
    session, kept = signed_in_client(app, maker), create_token(app, admin=True)
    made = [session.post("/api/v1/tokens", json=body).json["token"] for body in ({"admin": True}, {"author": "x:ada"})]
    script = client_for(app, session.application)
    script.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {made[0]}"
    made.append(script.post("/api/v1/tokens", json={"admin": True}).json["token"])
    link = session.post(f"/api/v1/people/{other.id}/link").json["link"]
    assert [token["made_by"] for token in script.get("/api/v1/tokens").json] == [None, "maker", "maker", "maker"]
    {
        "removed": lambda: roster.remove_person(app, maker),
        "demoted": lambda: roster.set_admin(app, maker, False),
        "leaves": lambda: session.delete("/api/v1/me"),
    }[how]()
    assert [authenticate(app, "token", token) for token in made] == [None] * 3
    assert sessions.sign_in_by_link(app, secret_of(link)) is None
    assert authenticate(app, "token", kept).admin


def test_a_restore_brings_back_no_access_that_has_ended(any_app, make_app, tmp_path):
    app, admin, author = any_app, first_admin(any_app), stored_author(any_app, count=1)
    ada, gone = add_person(app, "ada", admin=True, authors=["x:ada"]), add_person(app, "gone", admin=True)
    ended, lasting = session_of(app, admin), session_of(app, ada)
    set_password(app, lasting, OLD)
    set_password(app, session_of(app, gone), OLD)
    link, code = secret_of(sessions.sign_in_link(app, admin.id, "http://localhost")), create_pairing_code(app, admin.id)
    revoked, kept = create_token(app, admin=True), create_token(app, admin=True)
    theirs = create_token(app, person_id=gone.id)
    with app.database.write() as connection:
        put_source(connection, author.id, "network token")
    write_backup(app, backup := tmp_path / "backup")

    assert all([sessions.sign_in_by_link(app, link), pair(app, code, "")])
    sessions.sign_out(app, authenticate(app, "session", ended))
    revoke_token(app, OWNER, authenticate(app, "token", revoked).credential_id)
    set_password(app, lasting, NEW, OLD)
    roster.remove_person(app, gone)
    roster.set_admin(app, ada, False)
    roster.set_grant(app, ada, "x:ada", False)
    with app.database.write() as connection:
        delete_source(connection, author.id)
    for _ in range(2):
        restore_backup(app, io.BytesIO(backup.read_bytes()))

    assert not any([sessions.sign_in_by_link(app, link), pair(app, code, ""), authenticate(app, "session", ended)])
    assert [bool(authenticate(app, "token", token)) for token in (revoked, theirs, kept)] == [False, False, True]
    tries = [("ada", OLD), ("gone", OLD), ("ada", NEW)]
    assert [bool(sessions.sign_in_by_password(app, *each)) for each in tries] == [False, False, True]
    access = authenticate(app, "session", lasting)
    assert (access.admin, access.author_ids) == (False, set())
    with app.database.read() as connection:
        assert list_sources(connection) == []

    elsewhere = make_app(home=tmp_path / "elsewhere")
    restore_backup(elsewhere, io.BytesIO(backup.read_bytes()))
    assert not any([sessions.sign_in_by_link(elsewhere, link), authenticate(elsewhere, "session", ended)])
    assert authenticate(elsewhere, "token", kept)


def test_changing_a_password_needs_the_current_one_or_a_fresh_link(app, monkeypatch):
    ada = add_person(app, "ada")

    def change(session, **body):
        return session.put("/api/v1/me/password", json={"password": NEW} | body).status_code

    session = signed_in_client(app, ada)
    assert change(session, password=OLD) == 204
    link = secret_of(sessions.sign_in_link(app, ada.id, "http://localhost"))
    assert session.get("/api/v1/me").json["must_give_password"]
    assert [change(session), change(session, current_password=NEW)] == [403, 403]
    assert change(session, current_password=OLD) == 204
    assert sessions.sign_in_by_link(app, link) is None

    forgetful = signed_in_client(app, ada, session.application)
    assert [change(forgetful), change(forgetful)] == [204, 403]
    monkeypatch.setattr(sessions, "RESET_TIME", timedelta(0))
    assert change(signed_in_client(app, ada, session.application)) == 403
