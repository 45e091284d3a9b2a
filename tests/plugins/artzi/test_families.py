from dataclasses import replace
from datetime import datetime, timedelta
from math import expm1, log1p
from pathlib import Path

import numpy as np
import pytest
from tests.plugins.making import ADA, BOB, START, fitted, posts, values

from draftcast.plugin import Draft, Post
from draftcast_plugins.artzi.families.historical import Historical
from draftcast_plugins.artzi.families.lexical import Lexical
from draftcast_plugins.artzi.families.local_content import LocalContent
from draftcast_plugins.artzi.families.posting import Posting
from draftcast_plugins.artzi.families.sentiment import Sentiment
from draftcast_plugins.common.social import Social


def on_day(day, author=ADA, **fields):
    return Post("text", author, START + timedelta(days=day), **fields)


def present(family, draft):
    return {name: value for name, value in values(family, draft).items() if value}


def test_history_counts_only_the_authors_strictly_earlier_posts():
    history = [
        on_day(0, replies=1, reposts=1),
        on_day(1, BOB, replies=9, reposts=9),
        on_day(2, replies=0, reposts=3),
        on_day(2, replies=0, reposts=0),
        on_day(3, reposts=2),
    ]
    family = Historical()
    unknown, perfect = [0, 0, 0, 1, 1, 1], [1, 1, 1, 0, 0, 0]
    expected = [unknown, unknown, perfect, perfect, [1 / 3, 2 / 3, 1 / 3, 0, 0, 0]]
    assert family.fit_transform(history).values.tolist() == expected
    assert present(family, Draft("now", ADA)) == {"replied": 1 / 3, "reposted": 3 / 4, "both": 1 / 3}
    assert family.transform([Draft("nobody's"), Draft("then", ADA, START)]).values.tolist() == [unknown, unknown]


def test_a_draft_takes_its_authors_latest_audience():
    family = fitted(Social(), [on_day(0, followers=5, following=1), on_day(1, followers=99, following=9), on_day(2)])
    latest = {"followers": log1p(99), "following": log1p(9), "ratio": log1p(9)}
    assert present(family, Draft("a", ADA)) == pytest.approx(latest)
    assert values(family, Draft("a", ADA, followers=3))["followers"] == log1p(3)
    assert values(family, Draft("a", BOB))["followers unknown"] == 1


@pytest.mark.parametrize(
    ("answered", "ignored", "bucket"),
    [(1, 4, 0), (2, 4, 1), (7, 3, 2), (5, 2, 3), (6, 0, 6), (40, 1, 10), (3, 1, None)],
)
def test_lexical_buckets_match_cases_worked_by_hand(answered, ignored, bucket):
    family = fitted(Lexical(), posts(*[("big news #Tag", 1)] * answered, *[("big news big news #tag", 0)] * ignored))
    expected = {} if bucket is None else {f"phrases {bucket}": 1, f"hashtags {bucket}": 1}
    assert present(family, Draft("Some BIG news #tag #other")) == expected


def test_a_lexical_row_is_what_a_draft_would_have_got_then():
    random = np.random.default_rng(0)
    history = posts(*((" ".join(random.choice(["a", "b", "c", "#d"], 5)), random.integers(2)) for _ in range(60)))
    training = Lexical().fit_transform(history).values
    assert training.any()
    for row in range(1, len(history)):
        assert (fitted(Lexical(), history[:row]).transform([history[row].draft]).values == training[row]).all()


def test_local_content_has_45_features_each_named_in_the_docs():
    names = list(LocalContent().measure(Draft("")))
    docs = (Path(__file__).parents[3] / "docs" / "papers.md").read_text(encoding="utf-8")
    assert len(names) == 45
    assert [name for name in names if f"`{name}`" not in docs] == []


def test_local_content_counts():
    draft = Draft("@ann Why is the CAT sooo happy, I ask? :) #cats 2 https://example.org/a", is_reply=True)
    found = LocalContent().measure(draft)
    amounts = {"words": 8, "stop_words": 4, "english_word_share": 7 / 8, "stretched_words": 1, "upper_case_words": 1}
    amounts |= {"mentions": 1, "hashtags": 1, "links": 1, "emoticons": 1, "question_words": 1, "characters": 50}
    assert {name: expm1(found[name]) for name in amounts} == pytest.approx(amounts)
    flags = [found[name] for name in ("opens_with_mention", "ends_with_link", "reply", "quote", "media")]
    assert flags == [True, True, True, False, None]


def test_posting_reads_the_authors_own_clock():
    draft = Draft("a", created_at=datetime.fromisoformat("2024-01-05T23:30:00-08:00"))
    assert present(Posting(), draft) == {"hour": 23.5, "evening": 1, "Friday": 1}


def test_sentiment_counts_words_of_each_sign():
    draft = Draft("Great food, lovely view, awful chairs")
    assert values(Sentiment(), draft) == {"positive": 2, "negative": 1}
    assert present(Sentiment(), replace(draft, text="chairs")) == {}
