"""What may be proposed, before any model is asked."""

from datetime import UTC, datetime, timedelta

import pytest

from draftcast.modelling.advice.edits import form_edits
from draftcast.modelling.advice.hashtags import hashtag_edits
from draftcast.modelling.advice.past import Past
from draftcast.modelling.advice.phrases import counted, roughly
from draftcast.modelling.scoring.scorer import Scorer
from draftcast.posts import Draft, Post


@pytest.mark.parametrize(
    ("text", "edited"),
    [
        ("We’re so excited to announce that doors open at six.", ["Doors open at six."]),
        ("ICYMI: iPhones are back.", ["iPhones are back."]),
        ("FYI, example.org is down.", ["example.org is down."]),
        ("It is really good. Check it out! #a", ["It is good. Check it out! #a", "It is really good. #a"]),
        ("It is not very good, a very old one, thanks very much.", []),
        ("She said “this is really good” twice.", []),
        ("We are pleased to announce our new dean.", []),
        ("It is out. https://a.org/b Tell us more.", ["It is out. Tell us more. https://a.org/b"]),
        ("Read it here: https://a.org/b #news", []),
        ("Go to https://a.org/b for more.", []),
    ],
)
def test_form_edits_keep_the_grammar_and_the_facts(text, edited):
    assert [edit.draft.text for edit in form_edits(Draft(text, has_media=True))] == edited


def test_a_line_breaks_after_a_sentence_and_never_after_an_abbreviation():
    first, second = "On 3. May Prof. Example opens the new wing in St. Gallen at last.", "Doors open at six " * 4
    (edit,) = form_edits(Draft(f"{first} {second}", has_media=True))
    assert edit.draft.text == f"{first}\n\n{second}"


def test_an_image_is_not_proposed_where_a_link_may_be_one():
    assert [edit.kind for edit in form_edits(Draft("Look https://t.co/abc", has_media=False))] == ["add_media"]
    assert not list(form_edits(Draft("Look https://t.co/abc")))


@pytest.fixture
def tag_edits(app, monkeypatch):
    monkeypatch.setenv("DRAFTCAST_ENCODER", "none")

    def edits(text, history=(), days_apart=10):
        """`history` is padded with unrelated posts."""
        texts = [each for number, own in enumerate(history) for each in (own, f"Other matter{number} entirely")]
        start = datetime(2024, 1, 1, tzinfo=UTC)
        posts = [Post(each, created_at=start + timedelta(days_apart * at), reposts=3) for at, each in enumerate(texts)]
        past, draft = Past(Scorer(app.pooled()), "original", posts), Draft(text)
        return [edit.draft.text for edit in hashtag_edits(draft, past, past.likeness(draft, None))]

    return edits


@pytest.mark.parametrize(
    ("text", "edited"),
    [
        ("New shoes. #style https://a.org", ["New shoes. https://a.org"]),
        ("New shoes.\n\n#style #ad", ["New shoes.\n\n#ad"]),
        ("Win them. #usonly", []),
        ("Journalism is no crime. #FreeThePress", []),
        ("Floods again. #Chile #WaterNow #ad #AD", ["Floods again. #Chile #ad #AD"]),
        ("Share yours with #WinterStories", []),
        ("We love #rivers and lakes", ["We love rivers and lakes"]),
    ],
)
def test_only_a_hashtag_that_says_nothing_needed_is_dropped(tag_edits, text, edited):
    assert tag_edits(text) == edited


def test_a_hashtag_is_added_only_if_it_lasts_and_states_no_fact(tag_edits):
    def history(tag):
        return [f"Telescope mirror polished again. {tag}"] * 5

    draft = "Telescope mirror cleaned. https://a.org"
    assert tag_edits(draft, history("#Astro")) == ["Telescope mirror cleaned. #Astro https://a.org"]
    assert tag_edits(draft, history("#telescope")) == ["#Telescope mirror cleaned. https://a.org"]
    assert tag_edits(draft, history("#Astro"), days_apart=1) == []
    assert tag_edits("Lunch was good.", history("#Astro")) == []
    for dated_or_binding in ("#Astro2024", "#TelescopeTuesday", "#ad"):
        assert tag_edits(draft, history(dated_or_binding)) == []
    assert tag_edits(draft, [*history("#Chile"), "Off to Chile"]) == []


def test_counts_read_as_a_person_would_say_them():
    assert [roughly(count) for count in (0.4, 6.2, 55.4, 1649)] == [0, 6, 55, 1600]
    assert [counted(1, "replies"), counted(1200, "engagement")] == ["1 reply", "1,200 interactions"]
