"""A name may be granted before its import, but is no account until then."""

import pytest
from tests.support.clients import client_for
from tests.support.stores import contents, stored_author

from draftcast.errors import ForbiddenError
from draftcast.history.handles import parse_author
from draftcast.services.accounts.naming import claim_author, named_author
from draftcast.services.people.access import access_of_person
from draftcast.services.people.roster import add_person, remove_person


def accounts(client):
    return [each["author"] for each in client.get("/api/v1/me").json["authors"]]


def import_as(app, person, name):
    with app.database.write() as connection:
        claim_author(connection, parse_author(name), access_of_person(connection, person.id))
    stored_author(app, name, count=3)


def test_a_mistyped_grant_makes_no_account_and_leaves_nothing_once_taken_back(any_app):
    stored_author(any_app, "bluesky:ada.example", count=3)
    admin, ann = client_for(any_app, admin=True), add_person(any_app, "ann")
    before = contents(any_app)
    assert admin.put(f"/api/v1/people/{ann.id}/grants/x:ada").status_code == 204
    assert accounts(admin) == ["bluesky:ada.example"]
    assert str(named_author(any_app, "ada")) == "bluesky:ada.example"
    assert admin.get("/api/v1/people").json[-1]["not_imported"] == ["x:ada"]
    admin.delete(f"/api/v1/people/{ann.id}/grants/x:ada")
    assert contents(any_app) == before


@pytest.mark.parametrize(
    ("name", "authors"), [("Ann", ["x:new"]), ("bob", ["x:new", "nobody"]), ("bob", ["x:new", "x:"])]
)
def test_a_refused_invitation_changes_nothing(app, name, authors):
    admin, _ = client_for(app, admin=True), add_person(app, "ann")
    before = contents(app)
    assert admin.post("/api/v1/people", json={"name": name, "authors": authors}).status_code in (404, 422)
    assert contents(app) == before


def test_a_grant_or_a_token_made_ahead_of_the_import_reaches_the_account(app):
    admin, ann = client_for(app, admin=True), add_person(app, "ann", authors=["x:ada"])
    token = admin.post("/api/v1/tokens", json={"author": "x:ada"}).json["token"]
    script = client_for(app)
    script.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
    assert accounts(admin) == []
    assert script.post("/api/v1/score", json={"author": "ada", "text": "Hello"}).status_code == 200
    import_as(app, ann, "x:ada")
    assert accounts(admin) == accounts(script) == ["x:ada"]
    assert admin.get("/api/v1/people").json[-1]["not_imported"] == []


def test_a_name_is_kept_from_others_only_while_someone_holds_it(app):
    ann, bob = add_person(app, "ann", authors=["x:ada"]), add_person(app, "bob")
    with pytest.raises(ForbiddenError):
        import_as(app, bob, "x:ada")
    remove_person(app, ann)
    import_as(app, bob, "x:ada")
    assert accounts(client_for(app, person_id=bob.id)) == ["x:ada"]
