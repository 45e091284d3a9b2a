import io
import json
import zipfile

import pytest
import sqlalchemy as sa
from tests.support.clients import client_for
from tests.support.stores import stored_author, trained_author
from tests.support.timelines import STRONG

from draftcast.jobs.running import run_next_job
from draftcast.posts import MAX_DRAFT_CHARACTERS
from draftcast.services.writing.scoring import Scorers
from draftcast.web.app import create_app

DRAFT = {"text": STRONG, "author": "x:ada", "created_at": "2024-06-01T12:00:00Z"}


def test_train_then_score(app, client):
    stored_author(app)
    assert client.post("/api/v1/score", json=DRAFT).json["basis"] == "pooled"
    names = ("x:ada", "@ADA", "https://x.com/ada")
    asked = [client.post(f"/api/v1/authors/{name}/train") for name in names]
    assert {(each.status_code, each.json["job"]) for each in asked} == {(202, 1)}
    assert client.get("/api/v1/jobs/1").json["state"] == "queued"
    run_next_job(app)
    assert client.get("/api/v1/jobs/1").json["state"] == "done"

    score = client.post("/api/v1/score", json=DRAFT).json
    assert (score["basis"], score["goal"], score["scorable"]) == ("personal", "reposts", True)
    assert 50 < score["score"] < 100
    assert 0 <= score["forecast"]["reposts"]["low"] <= score["forecast"]["reposts"]["typical"]
    account = client.get("/api/v1/me").json["authors"][0]
    assert (account["basis"], account["goal"], account["posts"]) == ("personal", "reposts", 60)


def test_scoring_only_reads_and_needs_no_write_lock(app, client):
    trained_author(app)
    statements = []
    with app.database.write():
        sa.event.listen(app.database.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
        assert client.post("/api/v1/score", json=DRAFT).json["basis"] == "personal"
        assert {statement.split()[0] for statement in statements} == {"SELECT"}


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ("{not json", 422, "not JSON"),
        (b"\xff\xfe\xfd", 422, "not JSON"),
        ("[" * 100_000, 422, "nested"),
        ("[]", 422, "JSON object"),
        ("", 422, "`text` is missing"),
        ('{"text": " "}', 422, "empty"),
        ('{"text": "Hi", "created_at": "soon"}', 422, "created_at"),
        ('{"text": "Hi", "author": "nobody"}', 404, "no author nobody"),
        (json.dumps({"text": "a" * (MAX_DRAFT_CHARACTERS + 1)}), 413, "25,000"),
        ("x" * 2_000_000, 413, "1 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_draft_is_refused_with_its_cause(client, body, status, words):
    answer = client.post("/api/v1/score", data=body, content_type="application/json")
    assert (answer.status_code, set(answer.json)) == (status, {"error", "message"})
    assert words in answer.json["message"]


@pytest.mark.parametrize("text", ["\ud83d half an emoji", "nul \0 inside", "😀" * MAX_DRAFT_CHARACTERS], ids=len)
def test_any_text_within_the_limit_is_scored(client, text):
    assert 0 <= client.post("/api/v1/score", json={"text": text}).json["score"] <= 100


def test_each_token_has_its_own_rate(make_app, monkeypatch):
    clock = [0.0]
    monkeypatch.setattr("draftcast.web.rates.monotonic", lambda: clock[0])
    app = make_app(requests_per_minute=3)
    flask = create_app(app)
    busy, other = (client_for(app, flask, admin=True) for _ in range(2))
    answers = [busy.get("/api/v1/me") for _ in range(4)]
    assert [each.status_code for each in answers] == [200, 200, 200, 429]
    assert other.get("/api/v1/me").status_code == 200
    clock[0] += int(answers[-1].headers["Retry-After"])
    assert busy.get("/api/v1/me").status_code == 200


def test_only_known_host_names_are_answered(make_app):
    client = client_for(make_app(public_url="https://Team.example:8443", allowed_hosts=("web.internal",)))
    answered = ("localhost:1", "127.0.0.1", "[::1]:80", "team.example", "web.internal:80")
    for host in (*answered, "evil.example", "localhost.evil.example", "127.0.0.1.evil.example:80"):
        assert client.get("/healthz", headers={"Host": host}).status_code == (200 if host in answered else 400), host


def test_every_answer_carries_the_security_headers_and_no_cors(client):
    for path in ("/healthz", "/api/v1/nothing"):
        headers = client.get(path, headers={"Origin": "https://evil.example"}).headers
        assert "default-src 'self'" in headers["Content-Security-Policy"]
        assert (headers["Cache-Control"], "Access-Control-Allow-Origin" in headers) == ("no-store", False)


def test_health_fails_without_a_pooled_model_and_names_no_path(make_app, tmp_path):
    answer = client_for(make_app(pooled_model=tmp_path / "absent.model")).get("/healthz")
    assert (answer.status_code, answer.json["error"], "absent" in answer.text) == (503, "unusable_model", False)


def test_an_unexpected_fault_shows_nothing_of_itself(client, monkeypatch):
    monkeypatch.setattr(Scorers, "score", lambda *_: {}["a private detail"])
    answer = client.post("/api/v1/score", json={"text": "Hello"})
    assert (answer.status_code, "private" in answer.text) == (500, False)


def test_an_author_s_choices_and_data(app, client):
    trained_author(app)
    assert client.patch("/api/v1/authors/ada", json={"gaol": "likes"}).status_code == 422
    job = client.patch("/api/v1/authors/ada", json={"goal": "likes"}).json["job"]
    newest = client.get("/api/v1/authors/ada/posts?limit=1").json
    assert (newest["total"], newest["posts"][0]["key"]) == (60, "60")
    assert client.patch("/api/v1/authors/ada/posts", json={"keys": ["60"]}).json["job"] == job
    assert client.patch("/api/v1/authors/ada/posts", json={"keys": ["61"]}).status_code == 404
    with client.get("/api/v1/authors/ada/everything") as download:
        assert zipfile.ZipFile(io.BytesIO(download.data)).namelist() == ["posts.jsonl", "account.json"]
    assert client.delete("/api/v1/authors/ada").status_code == 204
    assert (client.get("/api/v1/me").json["authors"], client.get("/api/v1/jobs").json) == ([], [])


def test_an_admin_s_round(app, client):
    trained_author(app)
    assert client.post("/api/v1/train", json={"which": "stale"}).json == {"jobs": []}
    assert client.post("/api/v1/train", json={"which": "all", "recipe": "/etc/passwd"}).status_code == 422
    (job,) = client.post("/api/v1/train", json={"which": "all"}).json["jobs"]
    assert client.post(f"/api/v1/jobs/{job}/cancel").json["error"] == "cancelled"
    client.post(f"/api/v1/jobs/{job}/retry")
    assert client.get("/api/v1/queue").json["jobs"] == {
        "queued": 1,
        "running": 0,
        "done": 0,
        "failed": 0,
        "cancelled": 1,
    }
    run_next_job(app)
    backup = client.get("/api/v1/backup").data

    def in_use():
        return [each["id"] for each in client.get("/api/v1/authors/ada/models").json["versions"] if each["in_use"]]

    client.post("/api/v1/models/1/use")
    assert in_use() == [1]
    assert client.put("/api/v1/backup", data=backup).status_code == 204
    assert in_use() == [2]
    client.put("/api/v1/schedule", json={"every_hours": 6})
    assert client.get("/api/v1/schedule").json["every_hours"] == 6
    assert "failed" not in {each["status"] for each in client.get("/api/v1/doctor").json}
    kinds = {each["kind"] for each in client.get("/api/v1/plugins").json}
    assert kinds == {"family", "learner", "recipe", "editor", "layout"}
