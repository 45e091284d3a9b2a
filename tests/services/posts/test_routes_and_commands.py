import io
import json
import logging
from datetime import timedelta

import pytest
import sqlalchemy as sa
from tests.history.connected import Live
from tests.history.exports import (
    START,
    account_js,
    day,
    encoded,
    script,
    stored,
    tweet,
    tweets_js,
    write,
)
from tests.history.stand_ins import Bluesky, X
from tests.support.clients import client_for
from tests.support.timelines import made_up_timeline

from draftcast.jobs.kinds import sync
from draftcast.jobs.running import run_next_job
from draftcast.services.accounts.naming import author_to_grant, named_author
from draftcast.services.posts.importing import export_lines
from draftcast.store.database import now
from draftcast.store.jobs import jobs, list_jobs
from draftcast.store.people import people
from draftcast.store.uploads import uploads


def upload(app, client, *contents, **form):
    """The finished job."""
    files = [(io.BytesIO(encoded(content)), f"../file{n}") for n, content in enumerate(contents)]
    answer = client.post("/api/v1/imports", data={"files": files, **form})
    assert answer.status_code == 202, answer.json
    return finished(app, client, answer.json["job"])


def finished(app, client, job_id):
    run_next_job(app)
    return client.get(f"/api/v1/jobs/{job_id}").json


def queued(app):
    with app.database.read() as connection:
        return [job.kind for job in list_jobs(connection, jobs.c.state == "queued")]


def test_an_upload_is_imported_forgotten_and_followed_by_training(app, client):
    posts = tweets_js(*(tweet(day(n)) for n in range(50)))
    result = upload(app, client, posts, account_js(), script("direct_messages", ["A private word"]))["result"]
    assert result["authors"] == [{"author": "x:ada", "added": 50, "updated": 0, "unchanged": 0, "removed": 0}]
    assert client.get(f"/api/v1/jobs/{result['training']['x:ada']}").json["kind"] == "train"
    assert not any(b"A private word" in file.read_bytes() for file in app.settings.home.iterdir())
    with client.get("/api/v1/authors/x:ada/export") as download:
        assert download.text == "".join(export_lines(app))


def test_a_refusal_says_what_to_ask_the_person(app, client):
    sheet, form = "Out,Text,Likes\n02/03/2024 10:00,Peas,3\n", {"author": "", "date_order": "", "time_zone": ""}
    answers = {"columns_needed": {"columns": ["created_at=Out"]}, "author_needed": {"author": "@ada"}}
    for code, answer in (
        answers | {"date_order_needed": {"date_order": "day-first", "time_zone": "Asia/Tokyo"}}
    ).items():
        assert upload(app, client, sheet, **form)["error"] == code
        form |= answer
    assert upload(app, client, sheet, **form)["result"]["training"] == {}
    assert stored(app)[0].created_at.isoformat() == "2024-03-02T01:00:00+00:00"
    with app.database.read() as connection:
        assert connection.execute(sa.select(uploads)).all() == []


@pytest.mark.parametrize("form", [{"files": []}, {"author": "a b"}, {"columns": "mood=Mood"}, {"time_zone": "Mars"}])
def test_a_bad_form_is_refused_at_once(client, form):
    assert client.post("/api/v1/imports", data={"files": (io.BytesIO(b"[]"), "a"), **form}).status_code == 422


def test_a_caller_imports_only_what_they_may_reach(app):
    token = client_for(app, author_id=author_to_grant(app, "x:ada").id)
    with app.database.write() as connection:
        person_id = connection.scalar(people.insert().values(name="bob", admin=False).returning(people.c.id))
    person = client_for(app, person_id=person_id)
    ada, bob = made_up_timeline("x:ada", 2), made_up_timeline("x:bob", 2)
    assert [upload(app, client, ada + bob)["error"] for client in (token, person)] == ["forbidden"] * 2
    assert stored(app) == []
    assert [upload(app, token, ada)["state"], upload(app, person, bob)["state"]] == ["done"] * 2
    assert [author["author"] for author in person.get("/api/v1/me").json["authors"]] == ["x:bob"]
    assert (
        person.post("/api/v1/sources", json={"account": "x:ada", "token": "t", "accept_cost": True}).status_code == 403
    )


def test_x_is_connected_after_its_cost_and_its_token_is_never_shown(serve, make_app, caplog):
    caplog.set_level(logging.DEBUG)
    live = Live(serve(X()), make_app)
    live.fill(50)
    client, body = client_for(live.app, admin=True), {"account": "https://x.com/Ada", "token": X.token}
    refusal = client.post("/api/v1/sources", json=body).json
    assert (refusal["error"], "$16.00" in refusal["message"], live.site.requests) == ("cost_not_accepted", True, [])
    job = finished(live.app, client, client.post("/api/v1/sources", json=body | {"accept_cost": True}).json["job"])
    assert (job["result"]["added"], queued(live.app)) == (50, ["train"])
    assert client.post("/api/v1/authors/x:ada/sync", json={"full": True}).json["error"] == "cost_not_accepted"
    source = client.get("/api/v1/authors/x:ada/source")
    assert source.json["has_token"]
    assert X.token not in source.text + client.get("/api/v1/jobs").text + caplog.text
    assert client.delete("/api/v1/authors/x:ada/source").status_code == 204
    assert client.post("/api/v1/authors/x:ada/sync").status_code == 404
    assert not any(X.token.encode() in file.read_bytes() for file in live.app.settings.home.iterdir())
    assert len(live.posts) == 50


def test_the_schedule_syncs_what_is_due_and_retrains_when_enough_has_changed(serve, make_app, monkeypatch):
    live = Live(serve(Bluesky()), make_app)
    live.fill(40)
    live.connect().sync()
    live.set(changes=0)
    monkeypatch.setattr("draftcast.services.queue.training.version_in_use", lambda *_: "a model")
    sync.kind.periodic(live.app)
    assert queued(live.app) == []
    for minutes, expected in ((range(60, 45, -1), []), (range(45, 30, -1), ["train"])):
        for ago in minutes:
            live.site.publish(now() - timedelta(minutes=ago))
        live.set(due_at=now())
        sync.kind.periodic(live.app)
        assert queued(live.app) == ["sync"]
        run_next_job(live.app)
        assert queued(live.app) == expected


def test_the_commands_connect_sync_and_disconnect(serve, draftcast, monkeypatch):
    site = serve(X())
    site.publish(START)
    monkeypatch.setenv("DRAFTCAST_X_API", site.url)
    refused = draftcast("connect", "x:ada", input=X.token)
    assert (refused.exit_code, "$16.00" in refused.stderr, site.requests) == (1, True, [])
    connected = draftcast("connect", "x:ada", "--yes", input=f"Bearer {X.token}\n")
    assert (connected.stdout, X.token in connected.output) == ("x:ada: 1 added, 0 updated, 0 removed.\n", False)
    site.publish(now() - timedelta(minutes=1))
    assert "1 added" in draftcast("sync").stdout
    assert draftcast("sync", "--full").exit_code == 1
    assert draftcast("disconnect", "ada").exit_code == 0
    assert "not connected" in draftcast("sync", "ada").stderr


def test_the_import_command_takes_a_mapping_and_prints_json(draftcast, tmp_path):
    (sheet,) = write(tmp_path, {"a.csv": "Date,Words,Likes\n2024-03-02,Peas,3\n"})
    assert '--column "text=HEADER"' in draftcast("import", sheet).stderr
    report = json.loads(draftcast("import", sheet, "--author", "x:ada", "--column", "text=Words", "--json").stdout)
    assert (report["authors"][0]["added"], report["files"]) == (1, {str(sheet): "table"})


def test_the_zone_of_an_import_becomes_that_of_a_new_account_only(app, draftcast):
    def zone_after_import(name, *options):
        lines = "".join(json.dumps(record) + "\n" for record in made_up_timeline(name, 3))
        assert draftcast("import", "-", *options, input=lines).exit_code == 0
        return named_author(app, name).time_zone

    author_to_grant(app, "x:invited")
    for name in ("x:new", "x:invited"):
        assert zone_after_import(name, "--time-zone", "asia/tokyo") == "Asia/Tokyo"
    assert zone_after_import("x:new", "--time-zone", "Europe/Paris") == "Asia/Tokyo"
    assert zone_after_import("x:old") == zone_after_import("x:old", "--time-zone", "Europe/Paris") == "UTC"
