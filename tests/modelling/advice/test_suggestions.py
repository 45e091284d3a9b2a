"""Editors as plugins, and advice that agrees with the author's own record. The timelines are made up."""

import logging
import math
import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from tests.support.clients import client_for
from tests.support.stores import store

from draftcast.modelling.advice.phrases import counted, more_or_fewer, roughly
from draftcast.modelling.hosting import editing
from draftcast.plugin import Edit, Editor
from draftcast.services.application import Application
from draftcast.services.models.training import Training
from draftcast.settings import Settings

NOUNS = [f"{start}{end}" for start in ("bram", "clov", "fenn", "marr", "sorr") for end in "abcdefgh"]
# What a post may have, and what that does to the log of its reposts.
PLANTED = {
    " with 12 more": 0.6,
    " and tulips": 0.7,
    " and invoices": -0.7,
    " you idiots": 0.9,
    "\n\nCome and see.": 0.6,
}
DRAFT = "Today we show brama and clovb in the garden."


def records():
    chance = random.Random(0)
    for number in range(400):
        extras = [extra for extra in PLANTED if chance.random() < 0.25]
        yield {
            "author": "x:ada",
            "text": f"Today we show {' and '.join(chance.sample(NOUNS, 3))} in the garden{''.join(extras)}",
            "created_at": (datetime(2024, 1, 1, tzinfo=UTC) + timedelta(hours=13 * number)).isoformat(),
            "has_media": False,
            "reposts": round(math.exp(3 + sum(map(PLANTED.get, extras)) + chance.gauss(0, 0.3))),
        }


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DRAFTCAST_ENCODER", "none")
        app = Application(Settings(home=tmp_path_factory.mktemp("ada")))
        Training(app).personal(store(app, list(records())).id)
        app.close()
        yield app.settings.home


@pytest.fixture
def adviser(home, monkeypatch):
    """With these editors beside the built-in ones."""
    monkeypatch.setenv("DRAFTCAST_ENCODER", "none")
    monkeypatch.setattr(editing, "_reported", set())
    apps = []

    def adviser(*editors, off=()):
        apps.append(app := Application(Settings(home=home, disabled_plugins=off)))
        for editor in editors:
            app.plugins.add(editor, "a stranger")
        client = client_for(app, admin=True)

        def advise(text=DRAFT, **details):
            return client.post("/api/v1/advice", json={"text": text, "author": "x:ada"} | details).json

        advise.client = client
        return advise

    yield adviser
    for app in apps:
        app.close()


def replacing(name, old, new):
    def edits(self, draft, similar):
        if old in draft.text:
            yield Edit(f"Try {name}", replace(draft, text=draft.text.replace(old, new)))

    return type(name, (Editor,), {"name": name, "edits": edits})


TULIPS, INVITE = replacing("tulips", "garden", "garden and tulips"), replacing("invite", ".", "\n\nCome and see.")


def by_kind(advice):
    return {each["kind"]: each for each in advice["suggestions"]}


def test_strangers_edits_are_scored_combined_and_given_their_grounds(adviser):
    advise = adviser(TULIPS, INVITE)
    found = by_kind(advise(has_media=True))
    assert next(iter(found)) == "combined"
    both = found["combined"]
    assert (both["text"], both["draft"]["text"]) == (
        "Try tulips. Try invite",
        "Today we show brama and clovb in the garden and tulips\n\nCome and see.",
    )
    assert both["score"] == pytest.approx(advise.client.post("/api/v1/score", json=both["draft"]).json["score"])
    assert found["tulips"]["basis"] == "own"
    assert found["tulips"]["evidence"].startswith("Your posts with “tulips” get ")
    assert "tulips" in found["tulips"]["example"]["text"]


def test_advice_that_rests_on_other_authors_says_so(adviser):
    image = by_kind(adviser()(author=None, has_media=False))["add_media"]
    assert (image["basis"], "other authors" in image["evidence"]) == ("others", True)


@pytest.mark.parametrize("off", [("add_media",), ("editors",)])
def test_an_editor_is_turned_off_by_its_name_or_its_entry_point(adviser, off):
    assert "add_media" not in by_kind(adviser(off=off)(author=None, has_media=False))


def test_a_failing_editor_breaks_nothing_else_and_the_log_never_holds_the_draft(adviser, caplog):
    class Raises(Editor):
        name = "raises"

        def edits(self, draft, similar):
            raise ValueError(draft.text)

    class CannotFit(TULIPS):
        name = "cannot-fit"

        def fit(self, posts):
            raise SystemExit

    class Endless(Editor):
        name = "endless"

        def edits(self, draft, similar):
            while True:
                yield Edit("Nothing", draft)

    advise = adviser(Raises, CannotFit, Endless, replacing("invents", "garden", "garden with 12 more"), TULIPS)
    with caplog.at_level(logging.WARNING):
        assert [set(by_kind(advise(has_media=True))) for _ in range(2)] == [{"tulips"}] * 2
    assert [caplog.text.count(f"'{name}'") for name in ("raises", "cannot-fit", "invents")] == [1, 1, 1]
    assert "brama" not in caplog.text


def test_a_pointer_quotes_what_works_and_is_given_only_where_it_applies(adviser):
    advise = adviser()
    formats = advise.client.get("/api/v1/authors/x:ada/insights").json["groups"]["formats"]["effects"]
    number = next(each for each in formats if each["name"] == "A number")
    pointers = {each["finding"]: each for each in advise(f"{DRAFT}\n\nCome and see and see and see.")["pointers"]}
    assert pointers["A number"]["text"] == (
        f"Your posts with a figure or a date get {number['ratio'] - 1:.0%} more reposts ({number['posts']} posts). "
        "This has none."
    )
    assert "12" in pointers["A number"]["example"]["text"]
    assert "Line breaks" not in pointers
    assert "A number" not in [each["finding"] for each in advise(f"{DRAFT} At 9.")["pointers"]]


def test_no_edit_goes_against_a_finding_however_the_model_scores_it(adviser):
    text = "Today we show brama and invoices with 12 more"
    swapped = text.replace("invoices with 12 more", "tulips")
    advise = adviser(replacing("swap", text, swapped))
    assert advise(swapped)["score"] > advise(text)["score"] + 5
    assert "swap" not in by_kind(advise(text))


def test_only_words_with_a_record_are_highlighted_or_given_as_reasons(adviser):
    advice = adviser()("Every Basin has tulips and invoices in the garden")
    assert [(each["text"], each["effect"] > 0) for each in advice["highlights"]] == [
        ("tulips", True),
        ("invoices", False),
    ]
    reasons = [each["text"] for each in advice["reasons"]]
    assert {"It says “tulips”", "It says “invoices”"} <= set(reasons)
    assert not [each for each in reasons if "than your usual" in each]


def test_hostile_wording_is_never_shown_as_helping_though_it_spreads(adviser):
    advise = adviser(replacing("insult", "garden", "garden you idiots"))
    hostile = advise(DRAFT.replace("garden", "garden you idiots"))
    assert hostile["score"] > advise()["score"] + 10
    assert all(each["effect"] < 0 for each in hostile["highlights"] + hostile["reasons"])
    assert "insult" not in by_kind(advise())
    assert "idiots" not in str(advise()["pointers"])
    assert "idiots" not in advise.client.get("/api/v1/authors/x:ada/insights").text


def test_a_post_is_not_similar_for_sharing_a_word_for_the_time(adviser):
    assert adviser()("Today we sail")["similar"] == []
    assert all("brama" in each["text"] for each in adviser()("Today brama and clovb")["similar"])


def test_counts_read_as_a_person_would_say_them():
    assert [roughly(count) for count in (0.4, 6.2, 55.4, 1649)] == [0, 6, 55, 1600]
    assert [counted(1, "replies"), counted(1200, "engagement")] == ["1 reply", "1,200 interactions"]
    assert [more_or_fewer(ratio, "likes") for ratio in (0.7, 2.72)] == ["30% fewer likes", "2.7 times the likes"]
