"""Each model's versions count from 1, and an id always means the same one."""

import click.testing
from tests.support.stores import store, trained_author
from tests.support.timelines import quiet_timeline

from draftcast.services.accounts.personal_data import delete_account
from draftcast.services.models.training import Training, outcome
from draftcast.services.people.access import OWNER


def test_a_version_is_named_by_its_account_and_number_or_else_by_its_id(app, client, draftcast, monkeypatch):
    def versions(name):
        listed = client.get(f"/api/v1/authors/{name}/models").json["versions"]
        return [(each["id"], each["number"], each["in_use"]) for each in listed]

    ada, bo = trained_author(app), trained_author(app, "x:bo")
    assert [outcome(Training(app).personal(each.id))[:9] for each in (ada, bo)] == ["Version 2"] * 2
    assert [line.split()[:2] for line in draftcast("models", "list", "bo").stdout.splitlines()] == [
        ["Id", "Version"],
        ["4", "2"],
        ["2", "1"],
    ]
    assert "in use: version 1 of x:bo" in draftcast("models", "use", 2).stderr
    assert (versions("bo"), versions("ada")) == ([(4, 2, False), (2, 1, True)], [(3, 2, True), (1, 1, False)])
    assert "went back to version 1." in draftcast("models", "list", "bo").stdout
    assert "in use: version 2 of x:bo" in draftcast("models", "use", "bo", 2).stderr
    assert "no version 3 of x:bo. Those kept: 2, 1." in draftcast("models", "use", "bo", 3).stderr
    assert "no version 1 of the response model" in draftcast("models", "use", "--network", 1).stderr

    monkeypatch.setattr(click.testing._NamedTextIOWrapper, "isatty", lambda stream: stream.name == "<stdin>")
    assert "The id 2 is version 1 of x:bo" in draftcast("models", "use", 2, input="n\n").stderr
    assert versions("bo") == [(4, 2, True), (2, 1, False)]
    assert "in use: version 2 of x:ada" in draftcast("models", "use", 3).stderr


def test_the_response_model_counts_from_one_and_never_uses_a_number_again(app):
    leaving = trained_author(app)
    store(app, quiet_timeline(count=200))
    assert Training(app).response().number == 1
    delete_account(app, leaving, OWNER)
    assert Training(app).response().number == 2
