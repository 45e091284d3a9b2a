import io
import json
import zipfile

from tests.support.stores import contents, stored_author, trained_author

from draftcast.services.accounts.choices import leave_out
from draftcast.services.accounts.personal_data import delete_account, write_everything
from draftcast.services.people.access import OWNER
from draftcast.services.people.tokens import create_token
from draftcast.services.posts.listing import list_posts
from draftcast.services.queue.training import enqueue_training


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
    create_token(any_app, author_id=author.id)
    enqueue_training(any_app, author)
    delete_account(any_app, author, OWNER)
    assert contents(any_app) == before
    for file in any_app.settings.home.glob("*"):
        assert b"vanishing" not in file.read_bytes()
