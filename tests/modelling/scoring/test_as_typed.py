"""A post as exported and the same post as typed give the same features."""

from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.support.timelines import made_up_timeline

from draftcast.history.native import parse_draft
from draftcast.normalising import as_typed
from draftcast.plugin import Draft

NOON = datetime(2024, 7, 1, 12, tzinfo=UTC)
REPORT = "https://example.org/report"
ALIKE = {
    "escapes": ({"text": "Fish &amp; chips &gt; salad"}, {"text": "Fish & chips > salad"}),
    "a wrapped link": ({"text": "Read https://t.co/aB3 now", "urls": (REPORT,)}, {"text": f"Read {REPORT} now"}),
    "an image's link": ({"text": "Look https://t.co/aB3", "has_media": True}, {"text": "Look", "has_media": True}),
    "a picture's address": ({"text": "Look pic.twitter.com/aB3"}, {"text": "Look", "has_media": True}),
    "a quote's link": ({"text": "So true https://t.co/aB3", "is_quote": True}, {"text": "So true", "is_quote": True}),
    "a link and an image": (
        {"text": "Read https://t.co/aB3 https://t.co/cD4", "urls": (REPORT,), "has_media": True},
        {"text": f"Read {REPORT}", "has_media": True},
    ),
    "shorteners": ({"text": "Read https://bit.ly/x1"}, {"text": "Read https://ow.ly/another"}),
    "accents": ({"text": "Cafe\u0301"}, {"text": "Caf\u00e9"}),
    "line ends": ({"text": "One\r\n\r\nTwo"}, {"text": "One \n\n\nTwo"}),
}


@pytest.fixture(scope="module")
def scorer(learn):
    records = made_up_timeline(count=60)
    return learn([each | {"text": f"{each['text']} & {REPORT}"} if at % 3 else each for at, each in enumerate(records)])


@pytest.mark.parametrize("case", ALIKE)
def test_exported_and_typed_give_the_same_blocks(scorer, case):
    batch = scorer.batch([Draft(created_at=NOON, **fields) for fields in ALIKE[case]])
    for family in (*scorer.personal.main_part.predictor.families, *scorer.pooled.predictor.families):
        values = batch.block(family).values
        assert abs(values[[0]] - values[[1]]).sum() == 0, family.name


def test_a_drafts_characters_keep_their_places():
    assert parse_draft({"text": "a\ud83d\0\r\nb", "author": "@X:Ada"}).text.index("b") == 5


def test_a_link_that_the_source_does_not_explain_stays():
    assert as_typed(Draft("Look https://t.co/aB3")).text == "Look https://t.co/aB3"


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(
        st.sampled_from(["https://t.co/a1", " ", "\n", "@a", "#b", "&amp;", "🙂"]) | st.text(max_size=6), max_size=9
    )
)
def test_any_text_gets_a_score(scorer, pieces):
    assert 0 <= scorer.score([Draft("".join(pieces))])[0].score <= 100
