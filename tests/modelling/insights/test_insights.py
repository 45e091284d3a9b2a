"""Made-up timelines: they show that planted effects are found and absent ones are not, nothing about real authors."""

import math
import random
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from scipy.stats import false_discovery_control
from tests.support.stores import stored_author, trained_author

from draftcast.modelling.insights.effects import _discoveries
from draftcast.modelling.insights.overview import insights_of
from draftcast.posts import Post

START = datetime(2024, 1, 1, tzinfo=UTC)
WORDS = [f"{start}{end}" for start in ("bram", "clov", "fenn", "marr", "sorr") for end in "abcdefghijklmnop"]


def timeline(change=lambda number, chance: {}, count=400, seed=0, hours=13):
    """Random words and counts. `change` gives a post's other fields, its `extra` text and its `lift`."""
    chance, posts = random.Random(seed), []
    for number in range(count):
        fields = {"created_at": START + timedelta(hours=hours * number)} | change(number, chance)
        text = " ".join([*chance.sample(WORDS, 8), fields.pop("extra", "")])
        reposts = round(math.exp(4 + fields.pop("lift", 0) + chance.gauss(0, 0.4)))
        posts.append(Post(**{"text": text, "reposts": reposts} | fields))
    return posts


def effects(posts, zone="UTC"):
    return {each.name: each for group in insights_of(posts, None, zone).groups.values() for each in group.effects}


def findings(posts, zone="UTC"):
    return {name: each.verdict for name, each in effects(posts, zone).items() if each.verdict != "unclear"}


@pytest.mark.parametrize(("has_media", "found"), [(None, {}), (False, {"A link": "helps"})])
def test_a_wrapped_link_that_may_be_a_picture_is_not_counted_as_a_link(has_media, found):
    def change(number, chance):
        return {"has_media": has_media} | ({"extra": "https://t.co/aB3", "lift": 1} if number % 2 else {})

    assert {name: verdict for name, verdict in findings(timeline(change)).items() if "link" in name} == found


def test_a_planted_effect_is_found_at_its_size():
    def change(number, chance):
        return {"extra": "#Sunrise", "lift": math.log(2)} if chance.random() < 0.15 else {}

    found = effects(timeline(change))["#sunrise"]
    assert (found.verdict, found.ratio) == ("helps", pytest.approx(2, rel=0.15))
    assert 1.5 < found.low < found.ratio < found.high < 2.5


def test_noise_seldom_yields_a_finding_though_a_hundred_traits_are_tested():
    assert sum(bool(findings(timeline(count=200, seed=seed))) for seed in range(20)) <= 2


def test_a_word_of_the_years_with_a_larger_audience_takes_no_credit():
    def change(number, chance):
        return {"extra": "lately" * (number > 200 and chance.random() < 0.5), "lift": number / 100}

    assert findings(timeline(change)) == {}


def test_one_good_day_proves_nothing():
    def change(number, chance):
        burst = {"created_at": START + timedelta(days=100, minutes=number), "extra": "#conference", "lift": 2}
        return burst if number < 12 else {}

    assert "#conference" not in findings(timeline(change))


def test_one_post_sent_many_times_proves_nothing_of_its_words():
    text = "Ethiopia has set a world record for planting trees in a single day"
    assert findings(timeline(lambda number, _: {"text": text, "lift": 1.5} if number % 25 == 0 else {})) == {}


def test_a_post_whose_media_is_unknown_is_not_counted_as_having_none():
    def change(number, chance):
        return [{"has_media": True}, {"has_media": False}, {"lift": -1}][number % 3]

    found = effects(timeline(change))["An image or video"]
    assert (found.verdict, found.ratio) == ("unclear", pytest.approx(1, abs=0.15))


def test_hours_are_the_author_s_own():
    posts = timeline(lambda number, _: {"lift": 1} if (13 * number) % 24 < 3 else {})
    assert findings(posts, "Asia/Tokyo")["09:00 to 12:00"] == "helps"


def test_words_that_go_together_make_a_topic():
    subject = ["tennis", "racket", "wimbledon", "volley", "umpire", "deuce", "backhand"]

    def change(number, chance):
        return {"text": " ".join(chance.sample(subject, 5)), "lift": 1} if number % 5 == 0 else {}

    best = insights_of(timeline(change, count=200), None, "UTC").groups["topics"].effects[0]
    assert set(best.name.split(", ")) < set(subject)
    assert (best.verdict, best.posts) == ("helps", 40)


def test_grammar_is_no_finding_in_the_author_s_own_language():
    def change(number, chance):
        words = "nicht eine wird sind und der" if number % 4 else "wenn doch Gewitter und der"
        return {"text": words, "lift": 0 if number % 4 else 1}

    words = insights_of(timeline(change), None, "UTC").groups["words"]
    assert (words.tested, words.effects[0].name) == (1, "gewitter")


def test_within_one_group_the_rule_is_benjamini_and_hochberg_s():
    chances = np.random.default_rng(0).uniform(size=200) ** 4
    expected = false_discovery_control(chances) <= 0.05
    assert 0 < expected.sum() < 200
    assert (_discoveries(chances, ["words"] * 200, 0.05) == expected).all()


@pytest.mark.parametrize("fields", [{"reposts": 0}, {"text": "", "has_media": True}, {"created_at": START}])
def test_a_history_with_nothing_to_tell_yields_no_finding(fields):
    assert findings(timeline(lambda *_: dict(fields), count=130)) == {}


def test_results_over_time_are_each_period_s_quartiles():
    posts = timeline(lambda number, _: {"reposts": number % 7 + 100 * (number // 7)}, count=28, hours=24)
    insights = insights_of(posts, None, "UTC")
    assert (insights.step, insights.studied, len(insights.periods)) == ("week", 0, 4)
    assert vars(insights.periods[1]) == {
        "start": (START + timedelta(days=7)).date(),
        "posts": 7,
        "low": 101.5,
        "typical": 103,
        "high": 104.5,
    }


def test_small_counts_give_a_steady_line_and_a_last_week_of_one_post_no_headline():
    def change(number, chance):
        return {"reposts": 40 if number == 196 else int(chance.random() < 0.5)}

    insights = insights_of(timeline(change, count=197, hours=24), "reposts", "UTC")
    assert (insights.step, insights.periods[-1].posts) == ("week", 1)
    assert np.abs(np.diff([period.typical for period in insights.periods])).max() < 0.35
    assert insights.lately.startswith("Your latest 30 posts typically got 0.")


@pytest.mark.parametrize(("fields", "later_parts"), [({}, 100), ({"is_reply": False}, 0)])
def test_a_thread_s_later_parts_are_told_by_their_times_where_nothing_marks_them(fields, later_parts):
    def change(number, chance):
        at = START + timedelta(days=number // 2, hours=9, minutes=number % 2)
        return fields | {"created_at": at} | ({"extra": "🧵", "lift": -2} if number % 2 else {})

    posts = timeline(change, count=200)
    insights = insights_of(posts, None, "UTC")
    assert (insights.later_parts, insights.posts) == (later_parts, 200 - later_parts)
    assert ("Emoji" in findings(posts)) == (not later_parts)


def test_posts_with_only_a_date_are_no_thread():
    posts = timeline(lambda number, _: {"created_at": START + timedelta(days=number // 3)}, count=60)
    assert insights_of(posts, None, "UTC").later_parts == 0


def test_lessons_are_distinct_and_current_and_their_examples_show_them():
    def change(number, chance):
        planted = {"#otters": 0.8 * (chance.random() < 0.3), "why?": -1 * (chance.random() < 0.3)}
        planted["paddlefest"] = 2 * (250 < number < 270)
        return {"extra": " ".join(term for term in planted if planted[term]), "lift": sum(planted.values())}

    posts = timeline(change)
    more, fewer = insights_of(posts, None, "UTC").lessons
    assert findings(posts)["paddlefest"] == "helps"
    assert (more.title, fewer.title) == ("More posts with a hashtag", "Fewer posts that ask a question")
    assert ("#otters" in more.example.text, "why?" in fewer.example.text) == (True, True)
    assert more.example.count > 55 > fewer.example.count


def test_the_route_follows_the_author_s_choices(app, client):
    stored_author(app)
    path = "/api/v1/authors/x:ada"
    assert client.get(f"{path}/insights").json["posts"] == 60
    client.patch(f"{path}/posts", json={"keys": ["1"]})
    client.patch(path, json={"goal": "likes"})
    insights = client.get(f"{path}/insights").json
    assert (insights["posts"], insights["goal"]) == (59, "likes")
    assert client.get(f"{path}/track-record").status_code == 404


def test_the_track_record_holds_the_latest_posts_real_counts(app, client):
    trained_author(app)
    record = client.get("/api/v1/authors/x:ada/track-record").json
    latest = client.get(f"/api/v1/authors/x:ada/posts?limit={record['summary']['posts']}").json["posts"]
    assert [(post["created_at"], post["actual"]) for post in reversed(record["posts"])] == [
        (post["created_at"], post["reposts"]) for post in latest
    ]
