"""Walks every route, so that a new one is covered without anyone remembering to."""

import re
from types import SimpleNamespace

import pytest
from tests.support.clients import client_for, signed_in_client
from tests.support.stores import contents, stored_author, trained_author

from draftcast.services.models.versions import model_history
from draftcast.services.people.access import OWNER
from draftcast.services.people.roster import add_person
from draftcast.services.people.tokens import create_token, visible_tokens
from draftcast.services.queue.training import enqueue_training
from draftcast.web.app import create_app

OPEN_TO_ALL = {"/healthz", "/api/v1/pair", "/api/v1/session", "/sign-in", "/sign-in/<secret>"}
ENDING_ONES_OWN_ACCESS = {("DELETE", "/api/v1/me"), ("DELETE", "/api/v1/session"), ("POST", "/api/v1/unpair")}
VICTIM = "x:victim"
DRAFT = {"text": "Hello", "author": VICTIM}
BODIES = [DRAFT, {"a": DRAFT, "b": DRAFT}, {"author": VICTIM}, {}, {"keys": ["1"]}, {"admin": True}]


@pytest.fixture
def world(app):
    """Someone's account, model, job and token, all numbered 1 but the person; and a stranger with another account."""
    victim, own = trained_author(app, VICTIM), stored_author(app, "x:stranger", count=2)
    owner, stranger = add_person(app, "owner", authors=[VICTIM]), add_person(app, "stranger", authors=["x:stranger"])
    create_token(app, "the victim's browser", person_id=owner.id)
    numbers = {
        "job_id": enqueue_training(app, victim),
        "person_id": owner.id,
        "token_id": visible_tokens(app, OWNER)[0].id,
        "version_id": model_history(app, victim).versions[0].id,
    }
    return SimpleNamespace(flask=create_app(app), own=own, stranger=stranger, values=numbers | {"author": VICTIM})


def routes(world):
    for rule in world.flask.url_map.iter_rules():
        path = re.sub(r"<any\((\w+)[^>]*>", r"\1", rule.rule)
        path = re.sub(r"<(?:\w+:)?(\w+)>", lambda name: str(world.values.get(name[1], 1)), path)
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            yield rule, world.flask.view_functions[rule.endpoint], method, path


@pytest.mark.parametrize("authorization", [None, "Bearer dc_wrong"])
def test_no_route_answers_without_credentials(app, world, authorization):
    client, walked = client_for(app, world.flask), 0
    for rule, view, method, path in routes(world):
        if hasattr(view, "is_public") or rule.endpoint.endswith(".static"):
            assert rule.rule in OPEN_TO_ALL or rule.endpoint.endswith(".static"), f"{rule} must not be public"
            continue
        answer = client.open(path, method=method, json=DRAFT, headers={"Authorization": authorization or ""})
        assert answer.status_code == 401 or answer.location == "/sign-in", (method, path)
        walked += 1
    assert walked > 35


@pytest.mark.parametrize("credential", ["session", "paired token", "author's token"])
def test_nobody_reaches_another_s_account(app, world, credential):
    client = {
        "session": lambda: signed_in_client(app, world.stranger, world.flask),
        "paired token": lambda: client_for(app, world.flask, person_id=world.stranger.id),
        "author's token": lambda: client_for(app, world.flask, author_id=world.own.id),
    }[credential]()
    before = contents(app)
    for rule, view, method, path in routes(world):
        if hasattr(view, "is_public") or (method, path) in ENDING_ONES_OWN_ACCESS:
            continue
        answers = [client.open(path, method=method, json=body) for body in (BODIES if method != "GET" else [None])]
        statuses = {answer.status_code for answer in answers}
        if rule.arguments & world.values.keys() or hasattr(view, "is_admin_only"):
            refusal = 404 if "token_id" in rule.arguments else 403
            assert refusal in statuses, (method, path, statuses)
            assert statuses <= {refusal, 422}, (method, path, statuses)
        assert 500 not in statuses, (method, path)
        assert not [each for each in answers if each.status_code < 400 and b"victim" in each.data], (method, path)
        assert client.get("/api/v1/me").status_code == 200, f"{method} {path} ended the walk's own credential"
    changed = {table for table, rows in contents(app).items() if rows != before[table]}
    assert changed <= {"credentials"}  # the stranger's own pairing code
    assert client.post("/api/v1/score", json=DRAFT).status_code == 403
    assert client.post("/api/v1/score", json=DRAFT | {"author": "victim"}).status_code == 403
    assert client.post("/api/v1/score", json=DRAFT | {"author": "stranger"}).status_code == 200


def test_a_session_changes_nothing_without_its_csrf_token(app, world):
    client = signed_in_client(app, add_person(app, "boss", admin=True), world.flask)
    client.environ_base["HTTP_X_CSRF_TOKEN"] = "é" * 64
    for _, view, method, path in routes(world):
        if method != "GET" and not hasattr(view, "is_public"):
            assert client.open(path, method=method, json={}).status_code == 403, (method, path)


def test_an_account_that_is_not_granted_looks_like_one_that_is_not_there(app, world):
    client = client_for(app, world.flask, person_id=world.stranger.id)
    there, absent = (client.get(f"/api/v1/authors/x:{name}") for name in ("victim", "nobody"))
    assert (there.status_code, there.text.replace("victim", "nobody")) == (absent.status_code, absent.text)
