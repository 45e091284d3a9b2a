"""The posts before a draft: what a family sees of them, and what the author is told."""

import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from tests.support.timelines import write_jsonl

from draftcast.plugin import Author, Draft, History, Post
from draftcast.plugin.earlier import in_sequence
from draftcast.services.writing.advising import Advisers
from draftcast.services.writing.scoring import Scorers
from draftcast_plugins.default.families.rhythm import Rhythm

ADA, START, HOUR = Author("x", "ada"), datetime(2024, 1, 1, tzinfo=UTC), timedelta(hours=1)
POSTS = [Post(f"Note number {at}", ADA, START + 10 * at * HOUR, likes=at) for at in range(80)]
LAST = POSTS[-1].created_at


def test_a_draft_sees_only_its_authors_earlier_posts_of_its_kind_without_their_counts():
    strangers = [replace(POSTS[69], author=Author("x", "bo")), replace(POSTS[69], is_reply=True)]
    earlier = Draft("New", ADA, POSTS[70].created_at, history=History([*reversed(POSTS), *strangers])).earlier
    assert earlier == tuple(post.draft for post in POSTS[10:70])


@pytest.mark.parametrize(("hours", "known"), [(0.1, True), (10, True), (11, False), (9000, False)])
def test_an_unusual_silence_may_be_a_stale_history(hours, known):
    draft = Draft("New", ADA, LAST + hours * HOUR)
    assert (replace(draft, history=History(POSTS)).earlier is not None) == known
    assert replace(draft, history=History(POSTS, complete=True)).earlier[-1] == POSTS[-1].draft


@pytest.mark.parametrize(
    ("text", "minutes_ago", "said"),
    [
        ("Other things", [10], ["You posted 10 minutes ago"]),
        ("Other things", [300, 200, 0.5], ["You posted a moment ago", "You posted 3 times in the last 24 hours"]),
        ("Seeds for sale again", [180], ["You posted 3 hours ago", "It is much like one of your latest posts"]),
        ("Other things", [3 * 1440], ["Your last known post was 3 days ago"]),
    ],
)
def test_the_reasons_are_plain_and_true(text, minutes_ago, said):
    rhythm, now = Rhythm(), LAST + 999 * HOUR
    rhythm.fit(in_sequence(replace(post, text="Hi") for post in POSTS))
    before = [Draft("Seeds for sale", ADA, now - timedelta(minutes=each)) for each in minutes_ago]
    block = rhythm.transform([in_sequence([*before, Draft(text, ADA, now)])[-1], Draft(text, ADA, now)])
    known, unknown = ([*filter(None, map(rhythm.describe, block.columns, row, (0, 0, 0)))] for row in block.values)
    assert (known, unknown) == (said, [])


def test_a_post_just_before_a_draft_lowers_its_score_and_a_later_one_changes_nothing(
    app, draftcast, tmp_path, monkeypatch
):
    monkeypatch.setenv("DRAFTCAST_ENCODER", "none")
    chance, moment, records = random.Random(0), START, []
    for number in range(200):
        soon = chance.random() < 0.3
        moment += timedelta(minutes=chance.uniform(2, 20) if soon else chance.uniform(300, 900))
        reposts = round(chance.uniform(4, 8) * (1 if soon else 4))
        records.append({"author": "x:ada", "text": f"Note {number}", "created_at": str(moment), "reposts": reposts})
    draftcast("import", write_jsonl(tmp_path / "posts.jsonl", records))
    draftcast("train", "x:ada")
    scorers, draft = Scorers(app), Draft("Note of the day", ADA, moment + timedelta(days=30))

    def advice_after(minutes):
        post = {"author": "x:ada", "text": "Hello", "created_at": str(draft.created_at + timedelta(minutes=minutes))}
        draftcast("import", write_jsonl(tmp_path / "new.jsonl", [post]))
        advice = Advisers(scorers).advise(draft)
        return advice.score, {reason.text: reason.effect for reason in advice.reasons if " ago" in reason.text}

    stale = scorers.score([draft])[0].score
    assert 35 < stale < 65
    assert advice_after(5) == advice_after(0) == (stale, {})
    score, reasons = advice_after(-10)
    assert score < stale - 15
    assert reasons["You posted 10 minutes ago"] < -10
