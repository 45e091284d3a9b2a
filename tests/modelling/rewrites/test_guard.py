"""Each kind of fault that the guard names. Every text here is made up; benchmarks/rewrites has the rates."""

import pytest

from draftcast.modelling.rewrites.figures import figures_in
from draftcast.modelling.rewrites.guard import Guard
from draftcast.posts import Author, Draft

DRAFT = "Nadia and @tom may open 12 stalls in Leeds on Friday. We don't take cash. https://example.org/a #market"


def objection(text, draft=DRAFT, follows=lambda premise, claim: 1.0):
    return Guard(Draft(draft, Author("x", "ada")), follows).objection(text)


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("12", "20", "number or date “20”"),
        ("12", "over 12", "limit of “12”"),
        ("12 ", "", "drops the number"),
        ("Friday", "Sunday", "“Sunday”"),
        ("on Friday", "today, Friday", "the day “today”"),
        ("Leeds", "York", "the name “York”"),
        ("Leeds", "Leeds and NYC", "the name “NYC”"),
        ("@tom", "Tom", "drops the mention @tom"),
        ("org/a", "org/A", "the link"),
        ("#market", "#market #sale", "the hashtag #sale"),
        ("cash.", "cash, idiots.", "more hostile"),
        ("Leeds", "[the square]", "placeholder"),
        ("Nadia", "Here's a punchier version:\nNadia", "own remarks"),
        ("Leeds", "**Leeds**", "markup"),
        ("cash", "\u202ecash", "hidden"),
        ("cash.", "cash" + "!" * 200, "does not fit"),
        (DRAFT, DRAFT + "\n", "the same"),
        (DRAFT, " ", "empty"),
        ("cash.", "cash. Open stalls in Leeds. We don't take cash.", "repeats itself"),
        (DRAFT, "Vielleicht eröffnen sie am Freitag zwölf Stände, und wir nehmen leider kein Bargeld.", "in German"),
    ],
)
def test_each_fault_is_named(old, new, why):
    assert why in objection(DRAFT.replace(old, new))


@pytest.mark.parametrize(
    "text",
    [
        "On Friday in Leeds, Nadia and @Tom might open twelve stalls! We do not take cash.\n\n#Market https://example.org/a",
        "Don't miss it: @tom and Nadia may be opening 12 market stalls in #Leeds on Friday. No cash. https://example.org/a",
    ],
)
def test_other_wordings_of_the_same_facts_are_kept(text):
    assert objection(text) is None


def test_a_hashtag_and_its_words_are_one():
    tagged, plain = "New demos for #MovingTrains are out", "Out now: new demos for MovingTrains"
    assert (objection(plain, tagged), objection(tagged, plain)) == (None, None)


@pytest.mark.parametrize(
    ("forwards", "backwards", "why"),
    [(0.5, 1, "your draft does not"), (1, 0.5, "leave out"), (None, None, "too long to be checked")],
)
def test_each_text_must_follow_from_the_other(forwards, backwards, why):
    chances = {("Pups swim.", "Pups dive."): forwards, ("Pups dive.", "Pups swim."): backwards}
    draft, text = "Pups swim. https://example.org", "Pups 🦦 dive.\nhttps://example.org"
    assert why in objection(text, draft, lambda *pair: chances[pair])


def test_a_change_of_layout_or_capitals_needs_no_model():
    assert objection("Pups swim.\n\nCome and see. 🦦", "PUPS SWIM. COME AND SEE.", follows=None) is None


def test_a_name_may_take_an_ending_but_not_become_another():
    assert objection("Мы любим жить в Москве.", "Наш любимый город Москва.") is None
    assert "Australia" in objection("We flew to Australia.", "We flew to Austria.")


@pytest.mark.parametrize(
    ("language", "text", "values"),
    [
        ("en", "1,200 or 1.2k, twenty-one, 2 million, -3 at 18:00", ["1200", "1200", "21", "2000000", "-3", "18"]),
        ("de", "1.200 oder 2,5 und einundzwanzig im März", ["1200", "2.5", "21", "month 3."]),
        ("ja", "３万人、土曜日", ["30000", "weekday 5."]),
    ],
)
def test_a_figure_is_the_same_however_it_is_spelt(language, text, values):
    assert [figure.value for figure in figures_in(text, language)] == values
