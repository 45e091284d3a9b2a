import json
import zipfile
from datetime import timedelta

import pytest
from tests.history.exports import (
    START,
    account_js,
    bring,
    day,
    manifest_js,
    script,
    stored,
    tweet,
    tweets_js,
    v2_page,
    v2_post,
    write,
    write_zip,
    x_id,
)

from draftcast.errors import InvalidInputError, TooLargeError
from draftcast.history.questions import AuthorNeededError
from draftcast.services.posts.importing import ImportOptions, import_files

ARCHIVE = {
    "data/account.js": account_js(),
    "data/manifest.js": manifest_js(2),
    "data/tweets.js": tweets_js(tweet(day(1), "Second")),
    "data/tweets-part1.js": tweets_js(tweet(day(0), "First"), part=1),
    "data/deleted-tweets.js": tweets_js(tweet(day(2), "Deleted"), name="deleted_tweets"),
    "data/twitter-circle-tweet.js": tweets_js(tweet(day(3), "Circle"), name="twitter_circle_tweet"),
    "data/direct-messages.js": script("direct_messages", [{"text": "Secret"}]),
    "data/tweets_media/1.jpg": b"\xff\xd8",
    "assets/js/manifest.js": "not ours",
    "Your archive.html": "<html>",
}


def only_post(app, row):
    bring(app, tweets_js(row), author="x:ada")
    (post,) = stored(app)
    return post


@pytest.mark.parametrize("form", ["zip", "folder", "scripts"])
def test_an_archive_gives_every_part_and_nothing_private(app, tmp_path, form):
    scripts = [path for path in write(tmp_path / "archive", ARCHIVE) if path.match("data/*.js")]
    forms = {"zip": [write_zip(tmp_path / "a.zip", ARCHIVE)], "folder": [tmp_path / "archive"], "scripts": scripts}
    import_files(app, forms[form])
    found = [(str(post.author), post.text, post.likes, post.replies, post.counted_at.month) for post in stored(app)]
    assert found == [("x:ada", "First", 7, None, 6), ("x:ada", "Second", 7, None, 6)]


@pytest.mark.parametrize(
    ("member", "content"),
    [
        ("tweet.js", script("tweet", [tweet()])),
        ("tweet.js", tweets_js(tweet(), name="tweet")),
        ("data/tweet.js", tweets_js(tweet(), name="tweet")),
        ("twitter-2024/data/tweets.js", "\ufeff" + tweets_js(tweet()) + ";\n"),
    ],
    ids=["no wrapper", "wrapper", "data folder", "renamed"],
)
def test_archives_of_every_year_are_read(app, tmp_path, member, content):
    import_files(app, [write_zip(tmp_path / "a.zip", {member: content})], ImportOptions(author="ada"))
    assert [post.id for post in stored(app)] == [x_id(START)]


def test_a_missing_part_is_pointed_out(app):
    report = bring(app, (manifest_js(5), tweets_js(tweet())))
    assert "lists 5 posts, but these files hold 1" in report.notes[0]


def test_only_the_needed_members_of_a_zip_are_opened(app, tmp_path, monkeypatch):
    path, opened, open_member = write_zip(tmp_path / "a.zip", ARCHIVE), set(), zipfile.ZipFile.open
    monkeypatch.setattr(zipfile.ZipFile, "open", lambda z, info: opened.add(info.filename) or open_member(z, info))
    import_files(app, [path])
    assert opened == {"data/account.js", "data/manifest.js", "data/tweets.js", "data/tweets-part1.js"}


def test_a_zip_bomb_is_refused_unopened(app, tmp_path, monkeypatch):
    path = write_zip(tmp_path / "bomb.zip", {"data/tweets.js": "window.YTD.tweets.part0 = [" + " " * 30_000_000})
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(TooLargeError, match="would unpack to 30,000,027 bytes"):
        import_files(app, [path])


def test_a_zip_cut_short_says_so(app, tmp_path):
    with pytest.raises(InvalidInputError, match="damaged or cut short"):
        bring(app, write_zip(tmp_path / "a.zip", ARCHIVE).read_bytes()[:900])


def test_the_media_part_of_a_split_archive_says_which_part_to_bring(app, tmp_path):
    with pytest.raises(InvalidInputError, match=r"the part that has data/tweets\.js"):
        import_files(app, [write_zip(tmp_path / "a.zip", {"data/tweets_media/1.jpg": b"x"})])


def test_a_long_post_is_joined_to_its_row_by_time_and_opening(app):
    opening = "Peas & beans need netting before the pigeons "
    texts = [opening + "come back https://t.co/seed", "Another long post, made in the very same second, and whole"]
    link = {"shortUrl": "https://t.co/seed", "expandedUrl": "https://seeds.example/peas"}
    notes = [{"noteTweet": {"createdAt": START.isoformat(), "core": {"text": text, "urls": [link]}}} for text in texts]
    rows = [
        tweet(START + timedelta(seconds=1), "@bob " + opening.replace("&", "&amp;") + "…"),
        tweet(START + timedelta(seconds=2), texts[1][:40]),
        tweet(day(1), texts[1][:40]),
    ]
    bring(app, (account_js(), tweets_js(*rows), script("note_tweet", notes)))
    joined = f"@bob {opening}come back https://seeds.example/peas"
    assert [post.text for post in stored(app)] == [joined, texts[1], texts[1][:40]]


def test_an_edit_replaces_its_earlier_version_whichever_comes_first(any_app):
    ids = {"editTweetIds": [x_id(day(0)), x_id(day(1))]}
    old, new = tweet(day(0), "Typo"), tweet(day(1), "Mended", edit_info={"edit": {"editControlInitial": ids}})
    bring(any_app, tweets_js(old), author="x:ada")
    assert bring(any_app, tweets_js(new), author="x:ada").authors[0].removed == 1
    assert bring(any_app, tweets_js(old), author="x:ada").left_out == {"an earlier version of an edited post": 1}
    assert [post.text for post in stored(any_app)] == ["Mended"]


def test_text_is_stored_as_typed(app):
    links = {"https://t.co/a": "https://seeds.example/?a=1&b=2", "https://t.co/q": "https://x.com/bob/status/123"}
    entities = {"urls": [{"url": short, "expanded_url": whole} for short, whole in links.items()]}
    text = "Peas &amp;lt; beans https://t.co/a https://t.co/q https://t.co/m"
    post = only_post(app, tweet(text=text, entities=entities, extended_entities={"media": [{"url": "https://t.co/m"}]}))
    assert post.text == "Peas &lt; beans https://seeds.example/?a=1&b=2"
    assert (post.urls, post.has_media, post.is_quote) == (("https://seeds.example/?a=1&b=2",), True, True)


def test_replies_threads_and_reposts_are_told_apart(app):
    rows = [tweet(day(0), in_reply_to_user_id_str="5"), tweet(day(1), in_reply_to_user_id_str="77"), tweet(day(2))]
    bring(app, (account_js(), tweets_js(*rows, tweet(day(3), "RT @bob: Look"))))
    found = [(post.kind, post.is_repost, post.reposts) for post in stored(app)]
    assert found == [("reply", False, 2), ("thread", False, 2), ("original", False, 2), ("original", True, None)]


def test_an_unknown_field_is_ignored(app):
    assert only_post(app, tweet(withheld_in_countries=["DE"])).likes == 7


def test_escapes_that_databases_refuse_are_dropped(any_app):
    mention = {"user_mentions": [{"name": "Bob\0\ud83d"}]}
    assert only_post(any_app, tweet(text="Half\0 an emoji\ud83d", entities=mention)).text == "Half an emoji"


def test_text_that_only_looks_like_a_link_is_kept(app):
    assert only_post(app, tweet(text="see http://[oops and http://")).text == "see http://[oops and http://"


def test_a_link_that_is_not_expanded_stays_as_it_is(app):
    post = only_post(app, tweet(text="See https://t.co/abc", entities={"urls": [{"url": "https://t.co/abc"}]}))
    assert (post.text, post.urls) == ("See https://t.co/abc", ("https://t.co/abc",))


@pytest.mark.parametrize(
    "capture",
    [
        tweet(user={"screen_name": "Ada"}, favorite_count=0, timestamp_ms="1710927015000"),
        v2_page() | {"data": v2_post(likes=0), "matching_rules": [{"id": "1"}]},
    ],
    ids=["v1.1", "v2"],
)
def test_a_streams_zero_counts_are_unsettled_and_replace_nothing(app, capture):
    lines = json.dumps(capture) + '\n{"limit": {"track": 5}}\n'
    assert bring(app, lines).left_out == {"not a post": 1}
    assert not stored(app)[0].settled
    bring(app, tweets_js(tweet()), author="x:ada")
    bring(app, lines)
    assert [(post.likes, post.settled) for post in stored(app)] == [(7, True)]


def test_api_pages_give_long_text_and_no_counts_of_reposts(app):
    long = v2_post(day(0), "Cut…", note_tweet={"text": "Cut no longer"})
    repost = v2_post(day(1), "RT @bob: Look", referenced_tweets=[{"type": "retweeted", "id": "1"}])
    bring(app, "\n".join(json.dumps(v2_page(post)) for post in (long, repost)))
    assert [(post.text, post.views, post.reposts) for post in stored(app)] == [
        ("Cut no longer", 90, 1),
        ("RT @bob: Look", None, None),
    ]


def test_a_protected_accounts_posts_are_not_stored(app):
    rows = [tweet(day(n), user={"screen_name": f"a{n}", "protected": bool(n)}) for n in range(2)]
    assert bring(app, rows).left_out == {"direct or followers-only": 1}
    assert [str(post.author) for post in stored(app)] == ["x:a0"]


def test_posts_that_name_nobody_need_an_author(app):
    with pytest.raises(AuthorNeededError, match=r"account\.js"):
        bring(app, tweets_js(tweet()))


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ('Grailbird.data.tweets_2015_08 = [{"text": "Hi"}]', "holds no counts. Request a new one"),
        ((account_js("bob", "5"), tweets_js(tweet())), "by x:bob, not x:ada"),
        ((account_js("bob", "5"), manifest_js(1), tweets_js(tweet())), "are mixed"),
        (script("direct_messages", [{"text": "Secret"}]), r"public posts are in tweets\.js"),
        (tweets_js(), "no posts in"),
        (tweets_js(tweet(), tweet(day(1)))[:-60], "not valid JSON"),
    ],
)
def test_files_that_cannot_serve_are_refused_with_the_way_out(app, files, message):
    with pytest.raises(InvalidInputError, match=message):
        bring(app, files, author="x:ada")
    assert stored(app) == []
