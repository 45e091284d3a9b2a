"""Advice with other recipes, with no model, and with a model that has no skill."""

import random
from datetime import UTC, datetime, timedelta

import pytest
from tests.support.stores import store, stored_author, trained_author
from tests.support.timelines import STRONG, WEAK, made_up_timeline

from draftcast.modelling.advice.habits import habits_of
from draftcast.services.models.training import Training
from draftcast.services.writing.advising import Advisers
from draftcast.services.writing.drafts import read_draft
from draftcast.services.writing.scoring import Scorers


@pytest.fixture(autouse=True)
def _no_encoder(monkeypatch):
    monkeypatch.setenv("DRAFTCAST_ENCODER", "none")


@pytest.fixture
def advise(app):
    advisers = Advisers(Scorers(app))
    return lambda text, **details: advisers.advise(read_draft(app, {"text": text, "author": "x:ada"} | details))


@pytest.mark.parametrize("recipe", ["default", "sun-chan"])
def test_any_recipe_finds_the_planted_words_and_no_best_time(app, advise, recipe):
    Training(app, recipe).personal(stored_author(app, count=200).id)
    advice = advise("The garden has free tickets and a quarterly invoice")
    assert advice.highlights[0].text in ("free", "tickets")
    assert advice.highlights[-1].text in ("quarterly", "invoice")
    assert advice.reasons
    assert not [reason for reason in advice.reasons if "_" in reason.text or "day" in reason.text]
    assert (advice.best_times, "no clear difference" in advice.timing) == ([], True)
    assert advice.summary.track_record.startswith("Tested on your latest 50 posts: ")
    assert "import a new export" in advice.summary.history_age
    assert advice.summary.response is None  # every post got one


def test_without_a_history_nothing_is_called_usual(advise):
    advice = advise("Our new report on river pollution is out https://example.org #water", has_media=False)
    assert advice.reasons
    assert not [reason for reason in advice.reasons if "usual" in reason.text]
    assert (advice.summary.forecast, advice.similar, advice.best_times) == (None, [], [])


def test_the_past_follows_imports_and_training(app, advise):
    author = stored_author(app, count=60)
    assert (advise(STRONG).basis, advise(STRONG).repeat) == ("pooled", None)
    assert "reposts" in advise(STRONG).summary.forecast
    Training(app).personal(author.id)
    assert advise(STRONG).basis == "personal"

    yesterday = (datetime.now(UTC) - timedelta(days=1)).isoformat()
    store(app, [{"author": "x:ada", "id": "new", "text": STRONG, "created_at": yesterday, "reposts": 1}])
    advice = advise(STRONG)
    assert advice.repeat.endswith("(1 repost so far).")
    assert "train again" in advice.summary.history_age


def test_a_model_without_skill_offers_no_tips(app, advise):
    records = made_up_timeline(count=200)
    for record in records[150:]:
        record["reposts"] = 200 // record["reposts"]  # the audience's taste turned round
    Training(app).personal(store(app, records).id)
    advice = advise(STRONG)
    assert "no better than chance" in advice.summary.track_record
    assert advice.reasons == advice.highlights == advice.suggestions == advice.best_times == []
    assert advice.similar
    drafts = [read_draft(app, {"text": text, "author": "x:ada"}) for text in (STRONG, WEAK)]
    assert Advisers(Scorers(app)).compare(*drafts).verdict == "too_close"


def test_noise_seldom_makes_time_matter_and_an_evening_effect_does():
    def matters(seed, evening):
        chance = random.Random(seed)
        moments = [datetime(2024, 1, 1, tzinfo=UTC) + timedelta(days=chance.uniform(0, 300)) for _ in range(300)]
        return habits_of([(at, chance.random() + evening * (at.hour >= 17)) for at in moments]).time_matters

    assert sum(matters(seed, 0) for seed in range(100)) <= 10
    assert all(matters(seed, 0.3) for seed in range(10))


def test_the_command_prints_advice_and_no_control_characters(app, draftcast):
    trained_author(app, count=120)
    store(app, [{"author": "x:ada", "text": f"{STRONG} \x1b[2J", "created_at": "2024-06-01", "reposts": 900}])
    printed = draftcast("score", "--author", "ada", "--no-media", "--at", "2031-05-04T09:00+02:00", STRONG).stdout
    for expected in ("usually gets", "Add an image or video", "Helping: ", "nearly repeats", "900 reposts", "[2J"):
        assert expected in printed
    assert "\x1b" not in printed
