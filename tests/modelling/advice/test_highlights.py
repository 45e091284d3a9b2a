"""Which words may be highlighted at all."""

from types import SimpleNamespace

import pytest

from draftcast.modelling.advice import highlights
from draftcast.plugin import Draft


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("A well-known cat", ["A", "cat"]),
        ("5月に猫", ["に", "猫"]),
        ("月と猫", ["月", "と", "猫"]),
        ("Only 5 cats", ["Only", "cats"]),
    ],
)
def test_part_of_a_compound_or_of_a_date_is_passed_over(monkeypatch, text, words):
    monkeypatch.setattr(highlights, "sureness", lambda key, findings: 0)
    every_word_leans = SimpleNamespace(leaning=lambda key: 1)
    assert [word.text for word in highlights._candidates(Draft(text), every_word_leans)] == words
