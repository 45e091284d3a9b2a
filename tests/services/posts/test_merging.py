"""Several copies of one post, whatever their order and timing, become one that has lost nothing."""

import threading
from concurrent.futures import ThreadPoolExecutor
from zoneinfo import ZoneInfo

import pytest
from tests.history.exports import START, account_js, bring, day, manifest_js, script, stored, tweet, tweets_js, x_id

from draftcast.history.native import parse_post
from draftcast.services.posts.importing import export_lines, import_posts

ARCHIVE = (manifest_js(1), tweets_js(tweet(favorite_count="351")))
OLDER_SHEET = f"Id,Date,Text,Likes,Views\n{x_id(START)},2024-03-20 09:30,A day in the garden,12,80\n"


@pytest.mark.parametrize(
    "imports",
    [[ARCHIVE, OLDER_SHEET], [OLDER_SHEET, ARCHIVE], [(*ARCHIVE, OLDER_SHEET)], [ARCHIVE[1], OLDER_SHEET]],
    ids=["archive first", "sheet first", "together", "both undated"],
)
def test_undated_counts_never_lower_stored_ones(any_app, imports):
    for content in imports:
        bring(any_app, content, author="x:ada")
    assert [(post.likes, post.reposts, post.views) for post in stored(any_app)] == [(351, 2, 80)]
    assert bring(any_app, OLDER_SHEET, author="x:ada").authors[0].unchanged == 1


def test_undated_counts_stay_so_through_exports(any_app, make_app, tmp_path):
    second, third = (make_app(home=tmp_path / name) for name in ("second", "third"))
    bring(any_app, OLDER_SHEET, author="x:ada")
    bring(second, exported := "".join(export_lines(any_app)))
    assert "".join(export_lines(second)) == exported
    bring(third, ARCHIVE)
    assert "undated" not in "".join(export_lines(third))
    bring(third, exported)
    assert [(post.likes, post.views) for post in stored(third)] == [(351, 80)]


def test_counts_known_to_be_later_may_fall(app):
    bring(app, ARCHIVE)
    bring(app, (manifest_js(1, made="2024-09-01T00:00:00Z"), tweets_js(tweet(favorite_count="340"))))
    bring(app, ARCHIVE)
    assert stored(app)[0].likes == 340


@pytest.mark.parametrize("mark", ["…", ""])
@pytest.mark.parametrize("order", [1, -1])
def test_a_long_post_cut_before_its_last_link_stays_whole(any_app, order, mark):
    words = "Peas and beans need netting, as explained here"
    link = {"shortUrl": "https://t.co/net", "expandedUrl": "https://seeds.example/net"}
    note = {
        "noteTweet": {"createdAt": START.isoformat(), "core": {"text": f"{words} https://t.co/net", "urls": [link]}}
    }
    cut = (account_js(), tweets_js(tweet(text=words + mark)))
    for content in [(*cut, script("note_tweet", [note])), cut][::order]:
        bring(any_app, content)
    assert [(post.text, post.urls) for post in stored(any_app)] == [
        (f"{words} {link['expandedUrl']}", (link["expandedUrl"],))
    ]


@pytest.mark.parametrize("text", ["Café is\nopen ", " Café  is\r\nopen", "Cafe\u0301 is\u00a0open"])
def test_spacing_makes_no_second_post(any_app, text):
    post = {"author": "x:ada", "created_at": "2024-03-04T09:30Z", "text": "Café is\nopen", "likes": 12}
    bring(any_app, [post])
    (report,) = bring(any_app, [post | {"text": text, "likes": 15}]).authors
    assert (report.added, report.updated, [post.likes for post in stored(any_app)]) == (0, 1, [15])


def test_two_imports_at_once_store_what_either_order_would(any_app):
    records = [{"author": "x:ada", "created_at": day(n), "text": f"Post {n}", "likes": n} for n in range(35)]
    both_read = threading.Barrier(2, timeout=30)

    def posts(chosen):
        yield from map(parse_post, chosen)
        both_read.wait()

    named = [record | {"id": str(record["likes"])} for record in records[:30]]
    assert stored(any_app) == []
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda chosen: import_posts(any_app, posts(chosen)), [named, records[5:]]))
    assert [post.id for post in stored(any_app)] == [*map(str, range(30)), *[None] * 5]


DAYS = (0, 1, 2, 20, 21)  # Paris changes to summer time between them


def sheet_in_paris(days=DAYS):
    rows = (f"{day(n).astimezone(ZoneInfo('Europe/Paris')):%Y-%m-%d %H:%M},Post {n},{n}\n" for n in days)
    return "Date,Text,Views\n" + "".join(rows)


@pytest.mark.parametrize("zones", [(None, "Europe/Paris"), ("Europe/Paris", None), ("Asia/Kolkata", "Europe/Paris")])
def test_a_table_imported_again_in_another_zone_is_the_same_posts(any_app, zones):
    for zone in zones:
        bring(any_app, sheet_in_paris(), author="x:ada", time_zone=zone)
    assert [post.created_at for post in stored(any_app)] == [day(n).replace(second=0) for n in DAYS]


@pytest.mark.parametrize("order", [1, -1])
def test_a_table_in_local_time_joins_the_archives_posts(any_app, order):
    for content in [tweets_js(*(tweet(day(n), f"Post {n}") for n in DAYS)), sheet_in_paris()][::order] * 2:
        bring(any_app, content, author="x:ada")
    assert [(post.created_at, post.likes, post.views) for post in stored(any_app)] == [(day(n), 7, n) for n in DAYS]


def test_a_few_posts_repeated_hours_later_stay_apart(app):
    texts = [f"Post {n}" if n < 3 else f"Another {n}" for n in range(8)]
    bring(app, tweets_js(*(tweet(day(n), text) for n, text in enumerate(texts))), author="x:ada")
    assert bring(app, sheet_in_paris(range(8)), author="x:ada").authors[0].added == 8
