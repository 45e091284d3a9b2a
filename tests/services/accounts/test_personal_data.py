import io
import json
import zipfile

import pytest
from tests.history.exports import account_js, bring, day, stored, tweet, tweets_js, x_id
from tests.support.clients import signed_in_client
from tests.support.stores import contents, stored_author, trained_author
from tests.support.timelines import made_up_timeline, write_jsonl

from draftcast.errors import InvalidInputError
from draftcast.plugin import LinkedPage
from draftcast.services.accounts.choices import choose, leave_out
from draftcast.services.accounts.naming import named_author
from draftcast.services.accounts.personal_data import delete_account, write_everything
from draftcast.services.people.access import OWNER, access_of_person
from draftcast.services.people.roster import add_person, listed_people
from draftcast.services.people.tokens import create_token
from draftcast.services.posts.importing import export_lines, import_files
from draftcast.services.posts.listing import list_posts
from draftcast.services.queue.training import enqueue_training
from draftcast.store.authors import list_authors, update_author
from draftcast.store.pages import put_page
from draftcast.store.sources import audience_history, record_audience


def test_an_export_holds_the_posts_and_the_choices(any_app):
    author, file = stored_author(any_app), io.BytesIO()
    leave_out(any_app, author, ["7"], True)
    write_everything(any_app, author, file)
    with zipfile.ZipFile(file) as archive:
        assert len(archive.read("posts.jsonl").splitlines()) == 60
        assert json.loads(archive.read("account.json"))["posts_left_out"] == ["7"]
    assert [post.key for post in list_posts(any_app, author, left_out=True).posts] == ["7"]
    assert list_posts(any_app, author, search="%").total == 0 < list_posts(any_app, author, search="PUPPY").total


def test_deleting_an_account_leaves_no_trace_of_it(any_app):
    stored_author(any_app, "x:other", count=1, seed=4)
    before = contents(any_app)
    author = trained_author(any_app, "x:vanishing")
    bring(any_app, [{"text": "Read https://vanishing.example/a", "created_at": "2024-01-01"}], author=str(author))
    with any_app.database.write() as connection:
        put_page(connection, "https://vanishing.example/a", LinkedPage("https://vanishing.example/a", "An article"))
    create_token(any_app, author_id=author.id)
    enqueue_training(any_app, author)
    delete_account(any_app, author, OWNER)
    assert contents(any_app) == before
    for file in any_app.settings.home.glob("*"):
        assert b"vanishing" not in file.read_bytes()


def add_as(app, person, name, folder):
    with app.database.read() as connection:
        access = access_of_person(connection, person.id)
    import_files(app, [write_jsonl(folder / "posts.jsonl", made_up_timeline(name, 2))], access=access)


def test_leaving_deletes_only_what_the_person_added_and_nobody_else_uses(any_app, tmp_path):
    app = any_app
    stored_author(app, "x:team", count=2)
    person = add_person(app, "leaving", authors=["x:team", "x:awaited"])
    for name in ("x:own", "x:awaited", "x:shared", "x:scripted", "x:added_to", "x:team"):
        add_as(app, person, name, tmp_path)
    add_person(app, "staying", authors=["x:shared"])
    create_token(app, author_id=named_author(app, "x:scripted").id)
    stored_author(app, "x:added_to", count=3)
    session, kept = signed_in_client(app, person), ["x:added_to", "x:scripted", "x:shared", "x:team"]
    assert session.get("/api/v1/me/leaving").json == {"deleted": ["x:awaited", "x:own"], "kept": kept}
    assert session.delete("/api/v1/me").status_code == 204
    assert sorted({str(post.author) for post in stored(app)}) == kept
    assert [each.name for each in listed_people(app)] == ["admin", "staying"]


def downloaded(app, folder):
    with (folder / "ada.zip").open("wb") as file:
        write_everything(app, named_author(app, "x:ada"), file)
    return folder / "ada.zip"


def test_download_delete_and_import_gives_the_account_back(any_app, tmp_path):
    app, versions = any_app, {"initial": {"editTweetIds": [x_id(day(0)), x_id(day(1))]}}
    bring(app, (account_js(), tweets_js(tweet(day(1), edit_info=versions))))
    bring(app, 'Date,Text,Likes\n2024-01-01,"Paid\nfor",3\n', author="x:ada")
    author = named_author(app, "x:ada")
    leave_out(app, author, [post.key for post in list_posts(app, author).posts], True)
    choose(app, author, goal="likes", time_zone="Asia/Tokyo")
    with app.database.write() as connection:
        update_author(connection, author.id, made_up=True, recipe="sun-chan")
        record_audience(connection, author.id, 500, 20)
    file, posts = downloaded(app, tmp_path), list(export_lines(app))
    delete_account(app, named_author(app, "x:ada"), OWNER)

    import_files(app, [file])
    back = named_author(app, "x:ada")
    assert (back.goal, back.time_zone, back.made_up, back.recipe) == ("likes", "Asia/Tokyo", True, "sun-chan")
    assert (back.account_id, list(export_lines(app)), list_posts(app, back, left_out=True).total) == ("77", posts, 2)
    assert bring(app, (account_js(), tweets_js(tweet(day(0))))).authors[0].added == 0  # replaced by its edit
    with app.database.read() as connection:
        assert [reading["followers"] for reading in audience_history(connection, back.id)] == [500]

    choose(app, back, goal="reposts", time_zone="Europe/Paris")
    import_files(app, [file])
    assert (named_author(app, "x:ada").goal, named_author(app, "x:ada").time_zone) == ("reposts", "Europe/Paris")


def test_made_up_posts_stay_made_up_through_an_export(app, make_app, tmp_path):
    author, other = stored_author(app, count=2), make_app(home=tmp_path / "other")
    stored_author(app, "x:bo", count=2)
    with app.database.write() as connection:
        update_author(connection, author.id, made_up=True)
    assert bring(other, "".join(export_lines(app))).notes == []
    assert [named_author(other, name).made_up for name in ("x:ada", "x:bo")] == [True, False]


def test_a_download_gives_a_recipe_only_to_an_admin(app, tmp_path):
    author, person = stored_author(app, count=2), add_person(app, "ada")
    with app.database.write() as connection:
        update_author(connection, author.id, recipe="sun-chan")
        access = access_of_person(connection, person.id)
    file = downloaded(app, tmp_path)
    delete_account(app, author, OWNER)
    assert "only an admin" in import_files(app, [file], access=access).notes[0]
    assert named_author(app, "x:ada").recipe is None


@pytest.mark.parametrize(("field", "message"), [("goal", "account.goal is not as"), ("time_zone", "not a time zone")])
def test_a_download_with_a_wrong_choice_stores_nothing(app, field, message):
    account = {"account": {"network": "x", "handle": "ada", "made_up": False, field: "fame"}}
    with pytest.raises(InvalidInputError, match=message):
        bring(app, (account, made_up_timeline(count=1)))
    with app.database.read() as connection:
        assert list_authors(connection) == []
