"""The warnings that stand apart from the score. Every text here is made up."""

import pytest

from draftcast.modelling.checks.hostility import harsh_spans, hostile_spans
from draftcast.modelling.checks.placeholders import placeholder_spans
from draftcast.services.accounts.demo.account import SAMPLE_DRAFT
from draftcast.store.posts import author_posts


def found(find, text):
    return [text[start:end] for start, end in find(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Only IDIOTS still do this.", ["IDIOTS"]),
        ("You’re so stupid, just shut up", ["stupid", "shut up"]),
        ("@mayor is a clown", ["clown"]),
        ("I am sure you are an idiot", ["idiot"]),
        ("Was für Vollidioten, haltet durch", ["Vollidioten"]),
        ("Ustedes son unos inútiles", ["inútiles"]),
        ("Ferme ta gueule", ["ta gueule"]),
        ("お前はバカだ。消えろ", ["バカ", "消えろ"]),
        ("你们都是垃圾", ["垃圾"]),
        ("I'm an idiot: I left the keys inside.", []),
        ("Fixed a stupid bug in the garbage collector", []),
        ("Thank you! This is damn good", []),
        ("Scunthorpe classes, by @idiot at https://example.org/idiots", []),
        ("今天学习垃圾分类", []),
    ],
)
def test_hostile_wording_is_aimed_at_somebody_else(text, expected):
    assert found(hostile_spans, text) == expected
    assert set(expected) <= set(found(harsh_spans, text))


def test_swearing_at_nobody_is_harsh():
    assert found(harsh_spans, "A stupid bug, and fucking hard") == ["stupid", "fucking"]


@pytest.mark.parametrize(
    "placeholder", ["[City Name]", "{{first_name}}", "<insert link>", "TODO", "XX%", "[Datum]", "[enlace]", "[店名]"]
)
def test_a_placeholder_is_found(placeholder):
    assert found(placeholder_spans, f"See you at {placeholder} soon") == [placeholder]


@pytest.mark.parametrize(
    "text",
    ["[video] Otters [1/3]", "x[name] = <div>", "My todo list", "TODO EL DÍA", "【速報】開店", "Siglo XXI", "[sic]"],
)
def test_other_brackets_and_capitals_are_left_alone(text):
    assert placeholder_spans(text) == []


@pytest.mark.parametrize(
    ("text", "code", "said"),
    [
        ("The otter pups swim on [date].", "placeholder", "“[date]”"),
        ("Only idiots feed the otter pups.", "hostile", "“idiots”"),
        ("The otter pups had a swim. " * 11, "too_long", "17 over"),
        ("Heute schwimmen unsere kleinen Fischotter zum ersten Mal im großen Becken.", "unfamiliar", "German"),
        ("Quarterly bond yields inverted amid hawkish monetary guidance from regulators.", "unfamiliar", "unlike"),
    ],
)
def test_advice_carries_each_check(demo, text, code, said):
    assert said in {each["code"]: each["text"] for each in demo.ask("advice", text)["checks"]}[code]


def test_the_authors_usual_drafts_pass(demo):
    with demo.app.database.read() as connection:
        texts = [post.text for post in author_posts(connection, demo.author, kind="original", latest=5)]
    assert [demo.ask("advice", text)["checks"] for text in (SAMPLE_DRAFT, *texts)] == [[]] * 6


def test_score_prints_the_checks_without_an_author(draftcast):
    printed = draftcast("score", "Join us in [City Name], you morons").stdout
    assert all(words in printed for words in ("“[City Name]”", "“morons”", "not truth or worth"))
