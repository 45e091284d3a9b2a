import shlex

from tests.support.clients import client_for
from tests.support.stores import stored_author

from draftcast.jobs.running import run_next_job
from draftcast.services.accounts.demo.account import DEMO
from draftcast.services.accounts.demo.timeline import POSTS
from draftcast.services.people.roster import add_person
from draftcast.store.posts import everyones_posts, holdings


def test_the_demo_is_labelled_claims_no_accuracy_and_teaches_no_other_model(demo):
    advice = demo.ask("advice", "The otters are asleep.")
    assert "made_up" in {note["code"] for note in advice["notes"]}
    assert "%" not in advice["summary"]["track_record"]
    with demo.app.database.read() as connection:
        assert everyones_posts(connection) == []


def test_the_command_can_be_run_again_and_its_example_works(app, draftcast, monkeypatch):
    monkeypatch.setenv("DRAFTCAST_ENCODER", "none")
    draftcast("demo")
    example = next(line for line in draftcast("demo").stdout.splitlines() if "draftcast score" in line)
    assert "Suggestions" in draftcast(*shlex.split(example)[1:]).stdout
    with app.database.read() as connection:
        assert [held.posts for held in holdings(connection).values()] == [POSTS]


def test_each_person_gets_a_demo_of_their_own(app, monkeypatch):
    monkeypatch.setenv("DRAFTCAST_ENCODER", "none")
    first, second = (client_for(app, person_id=add_person(app, name).id) for name in ("first", "second"))
    added = first.post("/api/v1/demo", json={"time_zone": "Europe/Lisbon"}).json
    assert run_next_job(app)
    assert first.get(f"/api/v1/jobs/{added['job']}").json["state"] == "done"
    draft = {"author": added["author"], "text": added["sample_draft"]}
    assert first.post("/api/v1/advice", json=draft).json["basis"] == "personal"
    assert second.post("/api/v1/demo", json={"time_zone": "UTC"}).json["author"] != added["author"]
    assert second.post("/api/v1/advice", json=draft).status_code == 403
    assert second.post("/api/v1/demo", json={"time_zone": "Atlantis"}).status_code == 422


def test_imported_posts_are_never_marked_as_made_up(app, draftcast):
    stored_author(app, str(DEMO), count=2)
    result = draftcast("demo")
    assert (result.exit_code, "holds imported posts" in result.stderr) == (1, True)
