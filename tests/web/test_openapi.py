"""Schemathesis sends each operation what its document allows, and what it does not."""

import re

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance
from tests.support.clients import client_for
from tests.support.stores import trained_author

from draftcast.services.people.roster import add_person
from draftcast.services.people.tokens import create_token
from draftcast.services.queue.training import enqueue_training
from draftcast.web.app import create_app

EXAMPLES = 8  # for each operation and each mode


@pytest.fixture
def flask(make_app, monkeypatch):
    def refuse(*_, **__):
        raise OSError("This test reaches no network.")

    app = make_app(requests_per_minute=10**6)
    enqueue_training(app, trained_author(app, "x:nasa"))
    monkeypatch.setattr("socket.getaddrinfo", refuse)
    monkeypatch.setattr("socket.socket.connect", refuse)
    return create_app(app)


def document_of(flask):
    return client_for(flask.extensions["draftcast"].app, flask, admin=True).get("/api/v1/openapi.json").json


def test_the_document_has_every_route_of_the_api(flask):
    document = document_of(flask)
    schemathesis.openapi.from_dict(document).validate()
    paths = {re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule) for rule in flask.url_map.iter_rules()}
    assert {path for path in paths if path.startswith("/api/")} - set(document["paths"]) == {"/api/v1/openapi.json"}
    assert document["paths"]["/api/v1/pair"]["post"]["security"] == []


def test_schemathesis_finds_no_server_error(flask):
    app, schema = flask.extensions["draftcast"].app, schemathesis.openapi.from_dict(document_of(flask))
    schema.app = flask
    operations = sorted((each.ok() for each in schema.get_all_operations()), key=lambda each: each.method == "delete")
    statuses = set()
    for number, operation in enumerate(operations):
        token = create_token(app, person_id=add_person(app, f"admin {number}", admin=True).id)
        cases = operation.as_strategy() | operation.as_strategy(generation_mode=schemathesis.GenerationMode.NEGATIVE)

        @given(cases)
        @settings(
            max_examples=2 * EXAMPLES,
            derandomize=True,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        def check(case):
            if "author" in (case.path_parameters or {}) and len(str(case.path_parameters["author"])) % 3:
                case.path_parameters["author"] = "x:nasa"  # so that most requests get past the name
            answer = case.call(headers={"Authorization": f"Bearer {token}"})  # noqa: B023 (called within this turn of the loop)
            statuses.add(answer.status_code)
            case.validate_response(answer, checks=[not_a_server_error, response_schema_conformance])

        check()
    assert {200, 202, 404, 422} <= statuses
