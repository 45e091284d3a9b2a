import pytest

from draftcast.plugin import Draft
from draftcast.testing import conformance_checks
from draftcast_readability import Readability, sentence_lengths


@pytest.mark.parametrize("check", conformance_checks(Readability), ids=str)
def test_conformance(check):
    check()


def test_lix_is_words_per_sentence_plus_the_percentage_of_long_words():
    draft = Draft("The harbour opens today. Come and see it!")
    assert Readability().measure(draft)["lix"] == 8 / 2 + 100 * 1 / 8
    assert Readability(long_word=5).measure(draft)["lix"] == 8 / 2 + 100 * 3 / 8


def test_a_line_break_ends_a_sentence_but_a_link_or_a_price_does_not():
    assert sentence_lengths(Draft("Big news\nSeats cost 9.50 at https://example.org/a.b today")) == [2, 4]


def test_a_draft_without_words_is_unknown():
    assert set(Readability().measure(Draft("🎉 https://example.org")).values()) == {None}
