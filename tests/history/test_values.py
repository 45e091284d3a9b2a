from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from draftcast.errors import InvalidInputError
from draftcast.history.handles import names_network, parse_author
from draftcast.history.native import parse_draft, parse_post, to_record
from draftcast.history.times import AmbiguousDateError, parse_time, zone_in
from draftcast.history.values import parse_count, parse_id

MOMENT = datetime(2024, 3, 31, 14, 5, tzinfo=UTC)


@pytest.mark.parametrize(
    ("name", "author"),
    [
        ("X:@NASA", "x:nasa"),
        (" @NASA ", "x:nasa"),
        ("https://twitter.com/NASA/status/123?s=20", "x:nasa"),
        ("x.com/nasa?lang=en", "x:nasa"),
        ("@Ada.bsky.social", "bluesky:ada.bsky.social"),
        ("https://bsky.app/profile/example.com", "bluesky:example.com"),
        ("did:plc:abc", "bluesky:did:plc:abc"),
        ("@ada@social.example", "mastodon:ada@social.example"),
        ("https://social.example/@Ada/", "mastodon:ada@social.example"),
        ("https://other.example/@ada@social.example", "mastodon:ada@social.example"),
        ("https://social.example/users/ada", "mastodon:ada@social.example"),
    ],
)
def test_authors_are_named_in_any_usual_way(name, author):
    assert str(parse_author(name)) == author


@pytest.mark.parametrize(
    "name", ["", "x:", "Ada Lovelace", "mastodon:ada", "threads:ada", "x.com/i/status/1", "a" * 400]
)
def test_other_names_are_refused(name):
    with pytest.raises(InvalidInputError, match="does not name an author"):
        parse_author(name)


def test_only_a_bare_handle_leaves_the_network_unsaid():
    assert [names_network(name) for name in ("x:a", "x.com/a", "a", "x", "a@b.example:80")] == [True] * 2 + [False] * 3


@pytest.mark.parametrize(
    "spelling",
    [
        "2024-03-31T14:05:00Z",
        "2024-03-31T16:05:00+02:00",
        "2024-03-31 14:05 +0000",
        "2024-03-31 14:05:00 UTC",
        "Sun Mar 31 14:05:00 +0000 2024",
        "Sun, 31 Mar 2024 14:05:00 GMT",
        "Sun Mar 31 2024 16:05:00 GMT+0200 (Central European Summer Time)",
        "March 31, 2024 at 2:05 PM",
        "2:05 PM - 31 Mar 2024",
        "31-Mar-24 14:05",
        "3/31/2024 7:05 AM PDT",
        "3/31/24 2:05\u202fpm",
        "31.03.2024 14:05",
        "2024/3/31 14:05",
        "2024年3月31日 14:05",
        "45382.586805556",
        1711893900,
        "1711893900000",
    ],
)
def test_times_are_read_in_any_usual_spelling(spelling):
    assert parse_time(spelling) == MOMENT


@pytest.mark.parametrize(
    "spelling", ["12", "March 2024", "31 March", "14:05", "2024-02-30", "3/31/2024 9:00 CST", True]
)
def test_what_is_not_a_whole_time_is_refused(spelling):
    with pytest.raises(ValueError, match="must be a time"):
        parse_time(spelling)


def test_the_order_of_a_date_is_never_guessed():
    with pytest.raises(AmbiguousDateError):
        parse_time("01/02/2024")
    assert [parse_time("01/02/2024", order=order).month for order in ("day-first", "month-first")] == [2, 1]


def test_a_zone_applies_only_to_times_that_name_none():
    paris = ZoneInfo("Europe/Paris")
    assert parse_time("2024-03-31 16:05", paris) == parse_time("2024-03-31 14:05Z", paris) == MOMENT
    assert parse_time("2024-03-31 16:05", zone_in("Date (UTC+2)")) == MOMENT


@pytest.mark.parametrize(
    "spelling", [1200, 1200.0, "1200.0", "1,200", "1.200", "1 200", "1'200", "1.200,00", "1,2K", "1.2E+3"]
)
def test_counts_are_read_in_any_usual_spelling(spelling):
    assert parse_count(spelling) == 1200


@pytest.mark.parametrize("spelling", [-1, "1.5", "12%", "many", True, 10**30, float("inf"), "1,20,0", [1]])
def test_what_is_not_a_count_is_refused(spelling):
    with pytest.raises(ValueError, match="whole number"):
        parse_count(spelling)


def test_unknown_is_not_zero():
    assert [parse_count(value) for value in ("", "-", "N/A", None, float("nan"), "0")] == [None] * 5 + [0]


def test_a_rounded_id_is_unknown():
    assert [parse_id(value) for value in ("1.2E+18", "1,2E+18", 1.2e18, 12.0, "1e5")] == [None, None, None, "12", "1e5"]


def test_a_draft_needs_only_text_and_has_no_counts():
    assert to_record(parse_draft({"text": "Hi", "likes": "many"})).keys() == {"text", "created_at"}


def test_a_reposts_counts_are_not_the_authors():
    post = parse_post({"author": "x:a", "text": "", "created_at": "2024-01-01", "is_repost": True, "likes": 9})
    assert post.likes is None


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.text(), st.datetimes(datetime(1971, 1, 1), datetime(2100, 1, 1)), st.none() | st.integers(0, 10**9))  # noqa: DTZ001
def test_a_post_survives_being_written_and_read(text, at, likes):
    post = parse_post({"author": "x:a", "text": text, "created_at": at.isoformat(), "likes": likes, "urls": []})
    assert parse_post(to_record(post)) == post
