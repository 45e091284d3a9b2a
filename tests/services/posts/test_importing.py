"""The native format, and the rules that hold whatever the source."""

import json

import pytest
from tests.history.exports import (
    START,
    account_js,
    bring,
    day,
    stored,
    tweet,
    tweets_js,
)
from tests.support.timelines import made_up_timeline, write_jsonl

from draftcast.errors import InvalidInputError, TooLargeError
from draftcast.history.native import parse_post
from draftcast.services.accounts.naming import named_author
from draftcast.services.posts import importing
from draftcast.store import posts
from draftcast.store.authors import list_authors
from draftcast.store.state import put_value

POST = {"author": "x:ada", "id": "1", "created_at": "2024-03-20T09:30:15Z", "text": "Peas and beans", "likes": 5}
PAIR = [POST, POST | {"id": "2", "text": "Café"}]


def lines(*records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def outcome(report):
    (author,) = report.authors
    return author.added, author.updated, author.unchanged


def test_export_then_import_gives_the_same_export(draftcast, tmp_path, monkeypatch):
    odd = POST | {
        "id": None,
        "author": "a@social.example",
        "text": " “Two”\nlines\u2028🌱 &amp; ",
        "urls": [],
        "views": 0,
    }
    file = write_jsonl(tmp_path / "in.jsonl", [*made_up_timeline(count=20), odd, odd | {"text": "", "is_repost": True}])
    assert "x:ada: 20 added, 0 updated, 0 unchanged." in draftcast("import", file).stdout
    exported = draftcast("export").stdout
    assert len(exported.splitlines()) == 22
    assert odd["text"] in [json.loads(line)["text"] for line in exported.splitlines()]
    assert len(draftcast("export", "--author", "@ADA").stdout.splitlines()) == 20
    monkeypatch.setenv("DRAFTCAST_HOME", str(tmp_path / "other"))
    assert draftcast("import", "-", input=exported).exit_code == 0
    assert draftcast("export").stdout == exported


def test_importing_again_changes_nothing(any_app):
    file = lines(POST, POST | {"id": None, "text": "No id"})
    assert outcome(bring(any_app, file)) == (2, 0, 0)
    before, revision = stored(any_app), named_author(any_app, "x:ada").revision
    assert outcome(bring(any_app, file)) == (0, 0, 2)
    assert (stored(any_app), named_author(any_app, "x:ada").revision) == (before, revision)
    assert outcome(bring(any_app, lines(POST | {"likes": 6, "followers": 40}))) == (0, 1, 0)
    author = named_author(any_app, "x:ada")
    assert (author.revision != revision, author.followers) == (True, 40)


@pytest.mark.parametrize(
    "content",
    [
        ("\r\n" + lines(*PAIR).replace("\n", "\r\n\r\n")).encode("utf-8-sig"),
        lines(*PAIR).encode("utf-16"),
        PAIR,
        {"posts": PAIR},
        {"data": PAIR},
        "".join(json.dumps(post, indent=2) for post in PAIR),
        [{key.upper().replace("LIKES", "Like count"): str(value) for key, value in post.items()} for post in PAIR],
    ],
    ids=["Notepad", "PowerShell", "array", "wrapped", "data", "indented", "other names"],
)
def test_json_reads_alike_however_it_was_saved(app, content):
    bring(app, content)
    assert [(post.text, post.likes) for post in stored(app)] == [("Peas and beans", 5), ("Café", 5)]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b'{"text": "cut\n', "Line 3 is not valid JSON"),
        (b'{"author": "x:ada", "text": "Hi"}', "Line 3: `created_at` is missing"),
        (lines(POST | {"likes": -1}).encode(), "Line 3: `likes` must be a whole number"),
        (lines(POST | {"author": None}).encode(), "Line 3: `author` is missing"),
        (lines(POST | {"text": "a" * 100_001}).encode(), "more than 100,000 characters"),
        (b'{"a":' * 100_000, "Line 3 nests too deeply"),
        (b"7", "Line 3: Expected a JSON object"),
        (lines(PAIR[1]).encode("cp1252"), "Save it as UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_is_named_and_nothing_is_stored(app, line, message):
    with pytest.raises((InvalidInputError, TooLargeError), match=f"file1: .*{message}"):
        bring(app, (lines(POST), lines(*PAIR).encode() + line))
    with app.database.read() as connection:
        assert list_authors(connection) == []


def test_too_many_posts_are_refused(app, monkeypatch):
    monkeypatch.setattr(importing, "MAX_POSTS", 1)
    with pytest.raises(TooLargeError, match="at most 1 posts"):
        bring(app, PAIR)


def test_an_import_interrupted_while_publishing_leaves_nothing(any_app, monkeypatch):
    bring(any_app, [POST])
    before = stored(any_app)

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr("draftcast.store.staging.Stage._touch_authors", interrupt)
        bring(any_app, [POST | {"likes": 9}, POST | {"author": "x:bob"}])
    assert stored(any_app) == before
    assert outcome(bring(any_app, PAIR)) == (1, 0, 1)


def test_others_can_write_while_an_import_reads(any_app, monkeypatch):
    monkeypatch.setattr("draftcast.store.staging._BATCH", 1)

    def slowly():
        for record in PAIR:
            yield parse_post(record)
            with any_app.database.write() as connection:
                put_value(connection, "signed in", True)
            assert stored(any_app) == []

    assert outcome(importing.import_posts(any_app, slowly())) == (2, 0, 0)


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize("order", [1, -1])
def test_two_sources_give_one_post_with_the_fullest_text_and_latest_counts(any_app, order, together):
    full = POST | {"text": "Peas and beans\nneed netting", "replies": 2, "counted_at": "2024-04-01", "has_media": True}
    cut = POST | {"text": "Peas and… https://t.co/aaaaaaaaaaaaaaa", "likes": 4, "views": 80, "counted_at": "2024-05-01"}
    for file in [[full, cut][::order]] if together else [[full], [cut]][::order]:
        bring(any_app, file)
    (post,) = stored(any_app)
    assert (post.text, post.has_media, post.counted_at.month) == (full["text"], True, 5)
    assert (post.likes, post.replies, post.views) == (4, 2, 80)


def test_a_count_read_early_does_not_pass_for_settled(app):
    bring(app, [POST | {"views": 3, "counted_at": "2024-03-20T10:00Z"}])
    bring(app, [POST | {"views": 3}])  # the same counts, with no word of when they were read
    assert not stored(app)[0].settled
    bring(app, [POST | {"counted_at": "2024-04-01"}])
    assert [(post.settled, post.likes, post.views) for post in stored(app)] == [(True, 5, None)]


@pytest.mark.parametrize("order", [1, -1])
def test_a_row_without_an_id_joins_its_post(any_app, order):
    sheet = "Date,Text,Views\n2024-03-20 09:30,Peas and beans,80\n2024-03-20 11:30,Peas and beans,7\n"
    for content in [sheet, [POST]][::order] * 2:
        bring(any_app, content, author="x:ada")
    found = [(post.id, post.created_at.second, post.likes, post.views) for post in stored(any_app)]
    assert found == [("1", 15, 5, 80), (None, 0, None, 7)]


def test_a_repost_without_its_flag_still_has_no_counts(app):
    bring(app, [POST | {"text": "RT @bob: Look"}])
    assert [(post.is_repost, post.likes) for post in stored(app)] == [(True, None)]


def test_a_named_author_keeps_only_their_posts(app):
    report = bring(app, [POST, POST | {"author": "x:bob"}, POST | {"author": None, "id": "2"}], author="ada")
    assert (outcome(report), report.left_out) == ((2, 0, 0), {"by another author": 1})


@pytest.mark.parametrize("order", [1, -1])
def test_a_renamed_account_keeps_its_history_under_the_newer_handle(app, order):
    archives = [(account_js("old"), tweets_js(tweet(day(0)))), (account_js("new"), tweets_js(tweet(day(1))))]
    for archive in archives[::order]:
        bring(app, archive)
    assert [str(post.author) for post in stored(app)] == ["x:new"] * 2


def test_an_account_stored_under_both_handles_is_joined(any_app):
    bring(any_app, (account_js("old"), tweets_js(tweet(day(0)))))
    bring(any_app, [POST | {"author": "x:new"}])
    report = bring(any_app, (account_js("new"), tweets_js(tweet(day(1)))))
    assert "was once x:old" in report.notes[0]
    assert [post.author.handle for post in stored(any_app)] == ["new"] * 3 + ["old"]


def test_a_handle_that_changed_hands_is_refused(app):
    bring(app, (account_js(), tweets_js(tweet())))
    with pytest.raises(InvalidInputError, match="another account"):
        bring(app, (account_js(account_id="78"), tweets_js(tweet(day(1)))))


def test_a_post_left_out_of_training_stays_out(any_app):
    bring(any_app, [*PAIR, POST | {"id": "3", "is_repost": True}, POST | {"id": "4", "is_reply": True}])
    author = named_author(any_app, "x:ada")
    with any_app.database.write() as connection:
        assert posts.set_left_out(connection, author.id, ["1"], True) == 1
    bring(any_app, [POST | {"likes": 6}])
    with any_app.database.read() as connection:
        assert [post.id for post in posts.author_posts(connection, author, settled=True)] == ["2", "4"]
        assert [post.id for post in posts.author_posts(connection, author, kind="original", latest=1)] == ["2"]
        assert [post.id for post in posts.author_reposts(connection, author.author, day(1))] == ["3"]
        assert [post.id for post in posts.every_post(connection, author, page=3)] == ["1", "2", "3", "4"]
        assert posts.holdings(connection) == {author.id: posts.Holdings(3, 1, 1, START, START)}
