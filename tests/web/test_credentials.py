import re
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import pytest
from tests.support.clients import client_for, signed_in_client
from tests.support.stores import contents, stored_author

from draftcast.services.people.roster import add_person, first_admin, numbered_person
from draftcast.services.people.sessions import sign_in_link
from draftcast.store import credentials
from draftcast.web.guards import WRONG_GUESSES_PER_MINUTE

PASSWORD = "correct horse battery"
DRAFT = {"text": "Hello", "author": "x:ada"}


def new_code(session):
    return session.post("/api/v1/pairing-codes").json["code"]


def paired(app, session, label="Firefox"):
    browser = client_for(app, session.application)
    token = browser.post("/api/v1/pair", json={"code": new_code(session), "label": label}).json["token"]
    browser.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
    return browser


@pytest.fixture
def session(app):
    stored_author(app, count=2)
    return signed_in_client(app, add_person(app, "Ada", authors=["x:ada"]))


def test_a_pairing_code_works_once_however_it_is_typed_and_is_never_stored(app, session):
    code, anyone = new_code(session), client_for(app, session.application)
    assert code.replace("-", "") not in str(contents(app))
    first, second = (anyone.post("/api/v1/pair", json={"code": f" {code.lower().replace('-', ' ')}"}) for _ in range(2))
    assert (first.status_code, first.json["name"], second.status_code) == (200, "ada", 401)
    assert first.json["token"] not in str(contents(app))


def test_a_pairing_code_expires(app, session, monkeypatch):
    code, later = new_code(session), credentials.now() + timedelta(minutes=11)
    monkeypatch.setattr(credentials, "now", lambda: later)
    assert session.post("/api/v1/pair", json={"code": code}).status_code == 401


def test_a_session_expires(any_app, monkeypatch):
    session = signed_in_client(any_app, first_admin(any_app))
    for days, status in ((89, 200), (91, 401)):
        monkeypatch.setattr(credentials, "now", lambda days=days: datetime.now(UTC) + timedelta(days=days))
        assert session.get("/api/v1/me").status_code == status


def test_guessing_is_cut_off_even_for_the_right_code_but_not_for_other_people(app, session, monkeypatch):
    monkeypatch.setattr("draftcast.web.rates.monotonic", lambda: 0.0)
    code = new_code(session)
    guesses = [session.post("/api/v1/pair", json={"code": f"AAAA-{number:04}"}) for number in range(30)]
    assert [each.status_code for each in guesses].count(401) == WRONG_GUESSES_PER_MINUTE
    assert session.post("/api/v1/pair", json={"code": code}).status_code == 429
    assert (
        session.post("/api/v1/pair", json={"code": code}, environ_base={"REMOTE_ADDR": "127.0.0.2"}).status_code == 200
    )


def test_one_kind_of_secret_does_not_serve_as_another(app, session):
    link = sign_in_link(app, first_admin(app).id, "http://localhost")
    for secret in (
        new_code(session).replace("-", ""),
        link.rpartition("/")[2],
        session.get_cookie("draftcast_session").value,
    ):
        assert client_for(app).get("/api/v1/me", headers={"Authorization": f"Bearer {secret}"}).status_code == 401


def test_two_people_share_an_account_until_one_is_revoked(app, session, client):
    helper = add_person(app, "Bo", authors=["x:ada"])
    browsers = [paired(app, session), paired(app, signed_in_client(app, helper), "Bo's laptop")]

    def statuses():
        return [browser.post("/api/v1/score", json=DRAFT).status_code for browser in browsers]

    assert statuses() == [200, 200]
    assert session.delete("/api/v1/authors/x:ada").status_code == 403
    client.delete(f"/api/v1/people/{helper.id}/grants/x:ada")
    assert statuses() == [200, 403]
    token = next(each for each in client.get("/api/v1/tokens").json if each["label"] == "Bo's laptop")
    client.delete(f"/api/v1/tokens/{token['id']}")
    assert statuses() == [200, 401]


def test_a_token_cannot_outlive_its_revocation_or_delete_the_account(app, session):
    browser = paired(app, session)
    assert browser.post("/api/v1/pairing-codes").status_code == 403
    assert browser.put("/api/v1/me/password", json={"password": PASSWORD}).status_code == 403
    assert browser.delete("/api/v1/authors/x:ada").status_code == 403


def test_someone_invited_signs_in_by_link_then_by_password(app, client):
    invited = client.post("/api/v1/people", json={"name": "Cy@Example.org", "authors": ["x:cy"]}).json
    first, second = client_for(app), client_for(app)
    assert first.get(urlsplit(invited["link"]).path).location == "/"
    assert second.get(urlsplit(invited["link"]).path).location == "/sign-in?link=expired"
    assert [each["author"] for each in first.get("/api/v1/me").json["authors"]] == ["x:cy"]
    assert first.get_cookie("draftcast_session").http_only

    session = signed_in_client(app, numbered_person(app, invited["id"]))
    assert session.put("/api/v1/me/password", json={"password": "short"}).status_code == 422
    assert session.put("/api/v1/me/password", json={"password": PASSWORD}).status_code == 204
    assert first.get("/api/v1/me").status_code == 401
    session.delete("/api/v1/session")
    assert session.get("/api/v1/me").status_code == 401

    def sign_in(name, password, **headers):
        return second.post("/api/v1/session", json={"name": name, "password": password}, headers=headers).status_code

    assert [sign_in("cy@example.org", "wrong"), sign_in("admin", ""), sign_in("nobody", PASSWORD)] == [401] * 3
    assert sign_in("cy@example.org", PASSWORD, Sec_Fetch_Site="cross-site") == 403
    assert sign_in(" CY@example.org ", PASSWORD) == 204
    assert second.get("/api/v1/me").json["has_password"]


def test_a_preview_does_not_use_up_an_invitation(make_app):
    app = make_app(public_url="https://draftcast.example")
    link, client = sign_in_link(app, first_admin(app).id, "http://localhost"), client_for(app)
    assert link.startswith("https://draftcast.example/sign-in/")
    assert "Set-Cookie" not in client.get(link).headers
    assert "Secure" in client.post(link).headers["Set-Cookie"]


def test_a_link_may_be_sent_twice_from_one_page_but_from_no_other(any_app, make_app):
    app = make_app(database_url=any_app.settings.database_url, public_url="https://draftcast.example")
    link, flask = sign_in_link(app, first_admin(app).id, ""), client_for(app).application

    def opened():
        return dict(re.findall(r'type="hidden" name="(\w+)" value="(.+?)"', flask.test_client().get(link).text))

    def send(form):
        """A browser drops the answer to a first click, cookie and all."""
        browser = flask.test_client()
        return browser.post(link, data=form).location, browser.get("https://draftcast.example/api/v1/me").status_code

    own, another = opened(), opened()
    assert [send(own), send(own)] == [("/", 200)] * 2
    assert [send(another), send({})] == [("/sign-in?link=expired", 401)] * 2
    signed_in_client(app, first_admin(app), flask).put("/api/v1/me/password", json={"password": PASSWORD})
    assert send(own) == ("/sign-in?link=expired", 401)


def test_the_last_admin_stays(app, client):
    admin = first_admin(app)
    assert client.delete(f"/api/v1/people/{admin.id}").status_code == 422
    assert client.patch(f"/api/v1/people/{admin.id}", json={"admin": False}).status_code == 422
    add_person(app, "heir", admin=True)
    assert client.delete(f"/api/v1/people/{admin.id}").status_code == 204


@pytest.mark.parametrize(("proxies", "cut_off"), [(0, True), (1, False)])
def test_a_forwarded_address_is_believed_only_behind_a_proxy(make_app, monkeypatch, proxies, cut_off):
    monkeypatch.setattr("draftcast.web.rates.monotonic", lambda: 0.0)
    client = client_for(make_app(proxies=proxies))
    for number in range(WRONG_GUESSES_PER_MINUTE + 1):
        answer = client.post("/api/v1/pair", json={"code": "wrong"}, headers={"X-Forwarded-For": f"127.0.1.{number}"})
    assert (answer.status_code == 429) == cut_off
