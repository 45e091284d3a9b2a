"""The whole advice, through the API, for an account with planted effects."""

from collections import Counter
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from tests.support.stores import contents

from draftcast.services.accounts.demo.account import SAMPLE_DRAFT
from draftcast.services.accounts.demo.timeline import HOURS
from draftcast.store.posts import author_posts
from draftcast.text.lengths import length_on

NOON = "2031-05-06T12:00:00+05:30"
OTTERS = "The otter pups had a swim in the big pool this morning."
NOTICE = "The car park and the café are closed for maintenance."


def effects(advice):
    return {reason["text"]: reason["effect"] for reason in advice["reasons"]}


def test_advice_carries_the_plain_score_and_stores_nothing(demo):
    before = contents(demo.app)
    score, advice = (demo.ask(route, SAMPLE_DRAFT, created_at=NOON) for route in ("score", "advice"))
    assert score.items() <= advice.items()
    assert advice["length"] == {"used": len(SAMPLE_DRAFT), "limit": 280}
    assert {name for name, rows in contents(demo.app).items() if rows != before[name]} <= {"credentials"}


def test_each_suggestion_scores_what_it_promises(demo):
    advice = demo.ask("advice", SAMPLE_DRAFT)
    bases = {each["kind"]: each["basis"] for each in advice["suggestions"]}
    assert (bases["add_media"], bases["cut"]) == ("own", "model")  # padding hurts this account, by design
    for each in advice["suggestions"]:
        assert demo.client.post("/api/v1/score", json=each["draft"]).json["score"] == pytest.approx(each["score"], 1e-4)
        assert each["gain"] == pytest.approx(each["score"] - advice["score"], abs=1e-3)
        original = each["draft"] | {"text": SAMPLE_DRAFT, "has_media": None}
        assert demo.client.post("/api/v1/compare", json={"a": each["draft"], "b": original}).json["chance"] > 0.5


def test_a_hashtag_is_offered_only_on_its_subject_and_within_the_limit(demo):
    def offered(text):
        return [each["draft"]["text"] for each in demo.ask("advice", text, has_media=True)["suggestions"]]

    assert f"{OTTERS} #OtterWatch" in offered(OTTERS)
    assert not any("#" in text for text in offered(NOTICE))
    full = " ".join([OTTERS] * 5)
    assert 270 < len(full) <= 280
    assert all(length_on("x", text).fits for text in offered(full))


def test_reasons_name_what_was_planted(demo):
    assert effects(demo.ask("advice", OTTERS, has_media=True))["It has an image or video"] > 0
    assert effects(demo.ask("advice", OTTERS, has_media=False))["It has no image or video"] < 0
    assert effects(demo.ask("advice", OTTERS))["It says “otter”"] > 0


def test_a_highlight_is_the_loss_from_taking_out_its_word(demo):
    text = "  🦦 𝕊plash &amp; play:  the otter had a sea-water swim."
    advice = demo.ask("advice", text, created_at=NOON)
    assert advice["highlights"][0]["effect"] > 0
    for each in advice["highlights"]:
        assert text[each["start"] : each["end"]] == each["text"] not in ("the", "amp", "sea", "water")
        if each["start"] > 2:
            without = demo.ask("score", text[: each["start"]] + text[each["end"] :], created_at=NOON)
            assert advice["score"] - without["score"] == pytest.approx(each["effect"], abs=1e-2)


def test_best_times_are_tried_hours_near_the_planned_day_on_the_author_s_clock(demo):
    zone, now = ZoneInfo("Asia/Kolkata"), datetime.now(UTC)
    with demo.app.database.read() as connection:
        tried = Counter(f"{post.created_at.astimezone(zone):%a %H}" for post in author_posts(connection, demo.author))
    for unplanned in ({}, {"created_at": "2020-05-06T10:00:00Z"}):
        times = [datetime.fromisoformat(each["at"]) for each in demo.ask("advice", OTTERS, **unplanned)["best_times"]]
        assert now < min(times) < max(times) < now + timedelta(days=7, hours=2)
    advice = demo.ask("advice", OTTERS, created_at="2031-05-06T10:00:00+05:30")
    assert "would add about" in advice["timing"]
    assert "Kolkata time" in advice["timing"]
    assert len(advice["best_times"]) == 3
    for each in advice["best_times"]:
        at = datetime.fromisoformat(each["at"]).astimezone(zone)
        assert date(2031, 5, 3) <= at.date() <= date(2031, 5, 9)
        assert tried[f"{at:%a %H}"] >= 3
        assert HOURS[at.hour] >= 0.3
        assert each["label"].endswith(f"{at.hour}:00")
        assert demo.ask("score", OTTERS, created_at=each["at"])["score"] == pytest.approx(each["score"], 1e-4)


def test_similar_posts_share_the_subject_and_only_a_recent_post_counts_as_repeated(demo):
    advice = demo.ask("advice", OTTERS)
    assert [("otter" in each["text"], "reposts" in each["outcome"]) for each in advice["similar"]] == [(True, True)] * 3
    assert advice["repeat"] is None
    assert demo.ask("advice", "Inflation figures surprised economists")["similar"] == []
    with demo.app.database.read() as connection:
        latest = author_posts(connection, demo.author)[-1]
    assert f"({latest.reposts} reposts" in demo.ask("advice", f"{latest.text} https://example.org/other")["repeat"]


@pytest.mark.parametrize(
    "text",
    ["🦦", "#a", "https://example.org", "...", "海獺の赤ちゃん", "word " * 5000, "a" * 25_000, "#a " * 8000],
    ids=len,
)
def test_any_text_gets_advice(demo, text):
    for author in (str(demo.author), None):
        advice = demo.ask("advice", text, author=author)
        assert all(text[each["start"] : each["end"]] == each["text"] for each in advice["highlights"])
        assert len(text) < 280 or not advice["suggestions"]


def test_an_image_alone_gets_advice(demo):
    assert demo.ask("advice", "", has_media=True)["highlights"] == []


def test_a_draft_that_cannot_be_scored_gets_no_tips(demo):
    advice = demo.ask("advice", SAMPLE_DRAFT, is_reply=True)
    assert not advice["scorable"]
    assert not any(
        [*advice["summary"].values(), *map(advice.get, ("reasons", "highlights", "suggestions", "best_times"))]
    )


def test_comparing(demo):
    def compare(a, b, **other):
        drafts = {"a": {"text": a, "author": str(demo.author)}, "b": {"text": b, "author": str(demo.author)} | other}
        return demo.client.post("/api/v1/compare", json=drafts)

    better, worse = compare(OTTERS, NOTICE).json, compare(NOTICE, OTTERS).json
    assert (better["verdict"], worse["verdict"]) == ("better", "worse")
    assert better["chance"] + worse["chance"] == pytest.approx(1)
    assert compare(OTTERS, OTTERS).json == {
        "chance": pytest.approx(0.5, abs=1e-3),
        "verdict": "too_close",
        "no_contest": None,
    }
    assert "same author" in compare(OTTERS, NOTICE, author="x:other").json["message"]
    assert compare(OTTERS, " ").status_code == 422
