"""A post as exported and the same post as typed give the same features."""

from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.support.timelines import made_up_timeline

from draftcast.history.native import parse_draft
from draftcast.normalising import as_typed
from draftcast.plugin import Author, Draft

NOON = datetime(2024, 7, 1, 12, tzinfo=UTC)
REPORT, QUOTED = "https://example.org/report", "https://twitter.com/bo/status/12?s=19"
ALIKE = {
    "escapes": ({"text": "Fish &amp; chips &gt; salad"}, {"text": "Fish & chips > salad"}),
    "a wrapped link": ({"text": "Read https://t.co/aB3 now", "urls": (REPORT,)}, {"text": f"Read {REPORT} now"}),
    "an image's link": ({"text": "Look https://t.co/aB3", "has_media": True}, {"text": "Look", "has_media": True}),
    "a picture's address": ({"text": "Look pic.twitter.com/aB3"}, {"text": "Look", "has_media": True}),
    "a quote's link": ({"text": "So true https://t.co/aB3", "is_quote": True}, {"text": "So true", "is_quote": True}),
    "a quoted post's address": (
        {"text": "So true https://t.co/aB3", "urls": (QUOTED,), "has_media": False},
        {"text": "So true", "is_quote": True, "has_media": False},
    ),
    "a reply's addressees": (
        {"text": "@bo @Cy_2 Thanks, @di!", "is_reply": True},
        {"text": "Thanks, @di!", "is_reply": True},
    ),
    "a thread's addressees": (
        {"text": "@bo And another thing", "continues_thread": True},
        {"text": "And another thing", "continues_thread": True},
    ),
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


@pytest.mark.parametrize(
    "draft",
    [
        Draft("@bo is speaking tonight", Author("x", "ada")),
        Draft("@bo's talk was good", Author("x", "ada"), is_reply=True),
        Draft("@bo Thanks", Author("mastodon", "ada@example.org"), is_reply=True),  # its reply box holds the mention
        Draft(f"See {QUOTED}", Author("bluesky", "ada.example.org")),
    ],
)
def test_what_the_author_typed_stays(draft):
    assert as_typed(draft).text == draft.text


def test_typed_replies_average_fifty(learn):
    records = made_up_timeline(count=160)
    exported = [
        each | {"text": f"@friend{at % 7} {each['text']}", "is_reply": True} if at % 6 else each | {"is_reply": True}
        for at, each in enumerate(records)
    ]
    exported[::6] = [each | {"reposts": 20 * each["reposts"]} for each in exported[::6]]
    scorer = learn(exported)
    typed, as_exported = (
        scorer.score([parse_draft(each | {"is_reply": True}) for each in rows[-60:]]) for rows in (records, exported)
    )
    assert [each.score for each in typed] == pytest.approx([each.score for each in as_exported])
    assert sum(each.score for each in typed) / 60 == pytest.approx(50, abs=6)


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
