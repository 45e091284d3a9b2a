"""Other tools' exports. The rows are made up, under each tool's real headers."""

import csv
import io
import json
from pathlib import Path

import pytest
from tests.history.exports import DID, START, account_js, bring, day, stored, tweet, tweets_js, write_zip, x_id
from tests.history.files.test_tables import text_file

from draftcast.errors import InvalidInputError
from draftcast.history.questions import ColumnsError
from draftcast.plugin import Layout, hookimpl
from draftcast.services.posts.importing import import_files

CASES = Path(__file__).with_name("cases")
IDS = [x_id(day(n)) for n in range(4)]
TIMES = [day(n).isoformat() for n in range(4)]
COMPOST = ("https://example.org/compost",)


def case(app, name, **options):
    return bring(app, (CASES / name).read_bytes(), **options), stored(app)


def kinds(posts):
    return ["repost" if post.is_repost else post.kind for post in posts]


def totals(posts, *counts):
    originals = [post for post in posts if post.kind == "original" and not post.is_repost]
    return tuple(sum(getattr(post, count) for post in originals) for count in counts or ("reposts", "likes"))


def table(**columns):
    """Three of Ada's posts, with some more columns."""
    usual = {"Date": TIMES[:3], "Text": ["Peas", "Beans", "Leeks"], "Likes": [1, 2, 3]}
    columns = usual | {name.replace("__", "."): cells for name, cells in columns.items()}
    return text_file([list(columns), *zip(*columns.values(), strict=True)])


@pytest.mark.parametrize("name", ["web-exporter.json", "web-exporter.csv"])
def test_twitter_web_exporter(app, name):
    report, posts = case(app, name)
    assert (report.notes, list(report.files.values())) == ([], ["twitter-web-exporter"])
    assert kinds(posts) == ["original", "thread", "reply", "original"]
    assert totals(posts, "reposts", "likes", "views") == (5, 45, 3550)
    assert [post.has_media for post in posts] == [True, False, False, False]
    assert posts[0].text == "Peas & beans are up\n\nNorth bed first"


def test_twarc_csv(app):
    report, posts = case(app, "twarc-csv.csv", author="x:ada_grows")
    assert report.left_out == {"by another author": 1}
    assert (kinds(posts), totals(posts), posts[1].likes) == (["original", "repost", "thread"], (3, 12), None)
    assert posts[0].text == "Peas are up in the north bed\n\nMore tomorrow"
    assert [each.author for each in case(app, "twarc-csv.csv")[0].authors] == ["x:ada_grows", "x:bob_digs"]


def test_twarc_csv_of_before_its_references_had_columns(app):
    references = [{"type": "quoted", "id": "5", "referenced_tweets": [{"type": "replied_to"}]}]
    links = [{"url": "https://t.co/a", "expanded_url": COMPOST[0], "images": [{"url": "https://cards.example/1"}]}]
    rows = [["id", "created_at", "text", "public_metrics.like_count", "public_metrics.retweet_count", "type"]]
    rows[0] += ["referenced_tweets", "entities.urls", "author.username", "author.protected"]
    text = json.dumps("Café\nsoon https://t.co/a")
    rows += [[IDS[0], TIMES[0], text, 1, 0, "retweeted", json.dumps(references), json.dumps(links), "ada", False]]
    rows += [[IDS[1], TIMES[1], '"Hush"', 1, 0, "", "", "", "bob", True]]
    assert bring(app, text_file(rows)).left_out == {"direct or followers-only": 1}
    (post,) = stored(app)
    assert (kinds([post]), post.is_quote, post.urls) == (["original"], True, COMPOST)
    assert post.text == "Café\nsoon https://t.co/a"


def test_rtweet(app):
    _, posts = case(app, "rtweet.csv")
    assert [post.id for post in posts] == ["1764584064414646279", "1768337547064246279", "1775134836126646279"]
    assert (kinds(posts), totals(posts)) == (["original", "thread", "original"], (5, 45))
    assert [(post.urls, post.has_media) for post in posts] == [(None, True), (None, False), (COMPOST, False)]


def test_snscrape(app):
    report, posts = case(app, "snscrape.jsonl")
    assert [each.author for each in report.authors] == ["x:ada_grows"]
    assert (kinds(posts), totals(posts)) == (["original", "thread", "original"], (5, 45))
    assert [(post.has_media, post.followers) for post in posts] == [(True, 820), (False, 820), (False, 820)]


def test_twint(app):
    _, posts = case(app, "twint.csv")
    assert [f"{post.created_at:%F %T}" for post in posts] == ["2024-03-04 09:30:00", "2024-03-14 18:05:00"]
    assert [(post.is_reply, post.has_media) for post in posts] == [(False, True), (True, False)]
    assert totals(posts) == (3, 12)


def test_sprout(app):
    report, posts = case(app, "sprout.csv")
    assert (report.left_out, totals(posts)) == ({"from another network": 1}, (3, 19))
    assert [(post.has_media, post.urls) for post in posts] == [(True, None), (False, COMPOST)]


def test_a_bluesky_table_with_parents(app):
    _, posts = case(app, "bluesky-table-with-parent.csv")
    assert (kinds(posts), totals(posts)) == (["original", "reply"], (3, 12))


def test_a_bluesky_repost_is_the_reposters_and_leaves_the_original_alone(app):
    uris = [f"at://{did}/app.bsky.feed.post/3kaaaaaaaaaa{n}" for did, n in ((DID, 2), ("did:plc:bob", 3), (DID, 2))]
    handles = ["ada.example.org", "bob.example.org", "ada.example.org"]
    file = table(uri=uris, author_handle=handles, reason__by__handle=["", *handles[::2]])
    assert [each.author for each in bring(app, file).authors] == ["bluesky:ada.example.org"]
    assert [(post.id, post.likes) for post in stored(app)] == [("3kaaaaaaaaaa2", 1), (uris[1], None), (uris[2], None)]
    report = bring(app, table(uri=uris, author_handle=handles, is_reskeet=["FALSE", "TRUE", "TRUE"]))
    assert (report.left_out, len(stored(app))) == ({"a repost that does not say by whom": 1}, 3)


def test_utf_8_with_one_split_emoji(app):
    report, posts = case(app, "utf8-with-one-split-emoji.csv", author="x:ada_grows")
    texts = ["It’s pea season… at last", "Café opens at nine – come early", "Seedlings are out today"]
    assert ([post.text for post in posts], totals(posts, "likes")) == (texts, (52,))
    assert "bytes that are no letters" in report.notes[-1]


def test_a_trailing_space_makes_no_second_post(app):
    case(app, "first-export.csv", author="x:ada_grows")
    report, posts = case(app, "same-post-trailing-space.csv", author="x:ada_grows")
    assert (report.authors[0].added, report.authors[0].updated, [post.likes for post in posts]) == (0, 1, [15])


def test_community_posts_are_read(app, tmp_path):
    files = {"data/account.js": account_js(), "data/tweets.js": tweets_js(tweet())}
    files["data/community-tweet.js"] = tweets_js(tweet(day(1), community_id_str="77"), name="community_tweet")
    import_files(app, [write_zip(tmp_path / "archive.zip", files)])
    assert (kinds(stored(app)), totals(stored(app))) == (["original"] * 2, (4, 14))


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"id": IDS[:3], "in_reply_to_status_id": ["NA", IDS[0], "99"]}, ["original", "thread", "reply"]),
        ({"replyToSN": ["", "Ada", "bob"]}, ["original", "thread", "reply"]),
        ({"user_id": [7] * 3, "in_reply_to_user_id": ["nan", 7.0, 8.0]}, ["original", "thread", "reply"]),
        ({"id": IDS[:3], "conversation_id": [f"{int(IDS[0]):.5E}"] * 3}, ["original", "reply", "reply"]),
        ({"Post type": ["Retweet with comment", "@Reply", "Retweet"]}, ["original", "reply", "repost"]),
        ({"retweeted_status__id": ["", "", "5"], "retweeted": [True] * 3}, ["original", "original", "repost"]),
        ({"Text": ["@bob and I", "Peas", "Leeks"], "Parent ID": ["", "", "5"]}, ["original", "original", "reply"]),
    ],
)
def test_usual_marks_need_no_layout(app, columns, expected):
    bring(app, table(**columns), author="x:ada")
    assert kinds(stored(app)) == expected


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        (["Up!\\nSoon", "peas\\nbeans", "A &amp;amp; B&#39;s"], ["Up!\nSoon", "peas\nbeans", "A &amp; B's"]),
        (["Type \\n", "Two\nlines", "<U+0001F331>"], ["Type \\n", "Two\nlines", "🌱"]),
        (["C:\\new", "Peas", "Leeks"], None),
        (["b'Caf\\xc3\\xa9\\n!'", 'b"It\'s"', "b''"], ["Café\n!", "It's", ""]),
        (['"Peas"', '"Beans"', '"Leeks"'], None),
    ],
)
def test_escapes_are_undone_only_where_the_column_shows_them(app, written, typed):
    bring(app, table(Text=written), author="x:ada")
    assert [post.text for post in stored(app)] == (typed or written)


def test_nested_json_is_read_as_its_flattened_table_is(app):
    def record(n, **more):
        return {"post": {"id": IDS[n], "text": "Peas", "date": TIMES[n]}, "stats": {"likes": n}, **more}

    ada = {"account": {"handle": "@ada", "followers": 9, "likes": 999}}
    quoted = {"quoted": {"id": "5", "text": "Other", "likes": 50}}
    records = [record(0, **ada, **quoted), record(1, **ada, parent={"id": IDS[0]}, mood="calm")]
    report = bring(app, {"data": records})
    found = [(str(p.author), p.id, p.text, p.likes, p.followers, p.kind, p.is_quote) for p in stored(app)]
    assert found == [
        ("x:ada", IDS[0], "Peas", 0, 9, "original", True),
        ("x:ada", IDS[1], "Peas", 1, 9, "thread", False),
    ]
    assert "not used: account.likes, mood" in report.notes[0]


def test_a_nested_key_can_be_named(app):
    file = [{"said": {"words": "Peas"}, "date": TIMES[0], "likes": 1}]
    with pytest.raises(ColumnsError, match=r"for the text.*'said\.words'"):
        bring(app, file, author="x:ada")
    bring(app, file, author="x:ada", columns={"text": "said.words"})
    assert [post.text for post in stored(app)] == ["Peas"]


def test_a_column_of_zones_is_obeyed_or_asked_about(app):
    bring(app, table(Date=["2024-03-20 12:00"] * 3, Timezone=["Asia/Tokyo", "+0100", "EST"]), author="x:ada")
    assert [post.created_at.hour for post in stored(app)] == [3, 11, 17]
    with pytest.raises(InvalidInputError, match="zone 'Ship time' is not understood"):
        bring(app, table(Date=["2024-03-20 12:00"] * 3, Timezone=["Ship time"] * 3), author="x:ada")


DAYS = [time[:10] for time in TIMES[:3]]
LATER = [day(n + 0.25).isoformat() for n in range(3)]


@pytest.mark.parametrize(
    ("columns", "field", "check"),
    [
        ({"Date": DAYS, "Slot": ["9:30 AM"] * 3}, "clock", lambda posts: posts[0].created_at.hour == 9),
        ({"Date": DAYS, "Hour": [9, 10, 11]}, "clock", lambda posts: posts[2].created_at.hour == 11),
        ({"Went live": LATER}, "created_at", lambda posts: posts[0].created_at == day(0.25)),
        ({"Published": LATER}, "created_at", lambda posts: posts[0].created_at == day(0.25)),
        ({"Via": ["@ada", "@bob", "@ada"]}, "author", lambda posts: len(posts) == 2),
        ({"Account": ["cy", "bob", "cy"]}, "author", None),
        ({"user_id": [1001, 1002, 1001]}, "author", None),
        ({"Antwort auf": ["", "@bob", ""]}, "reply_to", lambda posts: posts[1].is_reply),
        ({"Reply?": ["no", "yes", ""]}, "reply_to", lambda posts: [p.is_reply for p in posts] == [False, True, False]),
        ({"id": IDS[:3], "Follows on": ["", IDS[0], ""]}, "reply_to", lambda posts: posts[1].continues_thread),
        ({"RT": [0, 1, 0]}, "repost_of", lambda posts: posts[1].is_repost),
        ({"Kind": ["post", "reply", "retweet"]}, "type", lambda posts: kinds(posts)[1:] == ["reply", "repost"]),
    ],
    ids=lambda value: "-".join(value) if isinstance(value, dict) else "",
)
def test_a_telling_column_that_is_not_understood_is_a_question(app, columns, field, check):
    file, header = table(**columns), list(columns)[-1]
    with pytest.raises(ColumnsError) as raised:
        bring(app, file, author="x:ada")
    assert f"The column '{header}' may" in str(raised.value)
    assert f'--column "{field}={header}"' in raised.value.command_line
    yes, no = (raised.value.question[answer][0].removeprefix(f"{field}=") for answer in ("yes", "no"))
    assert (yes, stored(app)) == (header, [])
    assert bring(app, file, author="x:dee", columns={field: no}).authors[0].added == 3
    if check:
        bring(app, file, author="x:ada", columns={field: yes})
        assert check([post for post in stored(app) if post.author.handle == "ada"])


def test_columns_that_change_nothing_raise_no_question(app):
    harmless = {"updated_at": LATER, "Day": DAYS, "Local time": LATER, "Video length": ["0:45"] * 3}
    harmless |= {"Reply rate": ["1", "0", "0"], "Retweet": [4, 0, 12], "Campaign": ["Spring", "Spring", "Autumn"]}
    harmless |= {"Mentions": ["@bob", "@cy", "@bob"], "Profile": ["Ada L"] * 3, "Notes": ["Reply to Bob soon", "", ""]}
    assert bring(app, table(**harmless), author="x:ada").authors[0].added == 3


def test_a_plugin_can_add_a_layout(app):
    layout = Layout(name="perch", signs=[["Chirp"]], columns={"text": ["Chirp"], "likes": ["Seeds"]}, ignored=["Likes"])

    class Plugin:
        @hookimpl
        def draftcast_layouts(self):
            return [layout]

    app.plugins.register(Plugin(), "draftcast-perch")
    report = bring(app, text_file([["date", "CHIRP", "Likes", "Seeds"], [START, "Peas", 99, 4]]), author="x:ada")
    assert (list(report.files.values()), stored(app)[0].likes) == (["perch"], 4)


def test_a_table_keeps_its_marks_when_its_headers_are_respelled(app):
    header, *rows = csv.reader(io.StringIO((CASES / "rtweet.csv").read_text(encoding="utf-8")))
    bring(app, text_file([[name.replace("_", " ").title() for name in header], *rows], delimiter=";"))
    assert [(post.kind, post.urls) for post in stored(app)] == [
        ("original", None),
        ("thread", None),
        ("original", COMPOST),
    ]


def test_a_mastodon_tables_html_is_read_as_typed(app):
    content = ['<p>Peas &lt;3<br><a href="https://example.org/compost">https://example.org/compost</a></p>'] * 3
    bring(app, table(Text=content), author="ada@social.example")
    assert (stored(app)[0].text, stored(app)[0].urls) == ("Peas <3\nhttps://example.org/compost", COMPOST)


def test_the_native_format_stays_as_written_beside_fields_of_no_meaning(app):
    post = {"id": "17", "text": "@bob A &amp; B", "created_at": TIMES[0], "lang": "en", "source": {"app": "web"}}
    assert "not used: lang, source.app" in bring(app, [post], author="x:ada").notes[0]
    assert [(each.id, each.text, each.is_reply) for each in stored(app)] == [("17", post["text"], None)]


def test_a_unix_time_needs_no_time_of_day_and_an_id_may_have_grouped_digits(app):
    seconds, grouped = [int(day(n).timestamp()) for n in range(3)], [f"{int(each):,}" for each in IDS[:3]]
    bring(app, table(Date=seconds, Time=["11:11"] * 3, id=grouped, in_reply_to=["", grouped[0], ""]), author="x:ada")
    assert [(post.id, post.created_at) for post in stored(app)] == [(IDS[n], day(n)) for n in range(3)]
    assert kinds(stored(app)) == ["original", "thread", "original"]
