"""Each kind of fault that the guard names. Every text here is made up; benchmarks/rewrites has the rates."""

import numpy as np
import pytest

from draftcast.modelling.rewrites.figures import figures_in
from draftcast.modelling.rewrites.guard import Guard
from draftcast.posts import Author, Draft

DRAFT = "Nadia and @tom may open 12 stalls in Leeds on Friday. We don't take cash. https://example.org/a #market"


def objection(text, draft=DRAFT):
    return Guard(Draft(draft, Author("x", "ada")), lambda words: np.zeros((len(words), 1))).objection(text)


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("12", "20", "number or date “20”"),
        ("12", "over 12", "limit of “12”"),
        ("12 ", "", "drops the number"),
        ("Friday", "Sunday", "“Sunday”"),
        ("on Friday", "today, Friday", "the day “today”"),
        ("Leeds", "York", "the name “York”"),
        ("Nadia", "Maria", "“Maria”"),
        ("@tom", "Tom", "drops the mention @tom"),
        ("org/a", "org/A", "the link"),
        ("#market", "#market #sale", "the hashtag #sale"),
        ("don't ", "", "drops a negation"),
        ("may", "will", "how sure"),
        ("open", "close", "“open” into “close”"),
        ("stalls", "vegan stalls", "adds “vegan”"),
        ("cash.", "cash. Parking costs extra.", "adds a claim"),
        ("cash.", "cash, idiots.", "more hostile"),
        ("Leeds", "[the square]", "placeholder"),
        ("Nadia", "Here's a punchier version:\nNadia", "own remarks"),
        ("Leeds", "**Leeds**", "markup"),
        ("cash", "\u202ecash", "hidden"),
        ("cash.", "cash" + "!" * 200, "does not fit"),
        (DRAFT, DRAFT + "\n", "the same"),
        (DRAFT, " ", "empty"),
        ("cash.", "cash. Leeds stalls, Leeds stalls.", "repeats itself"),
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


def test_a_short_sentence_may_not_vanish():
    draft = "Shade cools the streets. We saw this in an experiment."
    assert "drops a claim" in objection("The streets cool in shade!", draft)


def test_facts_that_change_places_are_refused():
    assert "swaps" in objection("It is $5 for adults and $9 for kids.", "It is $9 for adults and $5 for kids.")
    assert "moves a negation" in objection("I drink coffee, but not tea.", "I drink tea, but not coffee.")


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
