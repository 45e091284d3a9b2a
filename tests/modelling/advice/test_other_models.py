"""Advice with other recipes, with no model, and with a model that has no skill."""

import json
import random
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from tests.support.stores import store, stored_author, trained_author
from tests.support.timelines import STRONG, WEAK, made_up_timeline, quiet_timeline

from draftcast.modelling.insights.habits import habits_of
from draftcast.modelling.training.calibration import ScoreScale
from draftcast.modelling.training.track_record import TrackRecord
from draftcast.services.accounts.choices import choose
from draftcast.services.models.training import Training
from draftcast.services.writing.advising import Advisers
from draftcast.services.writing.drafts import planned_time, read_draft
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
    advice = advise("The garden has free tickets and a quarterly invoice", has_media=False)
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
    comparison = Advisers(Scorers(app)).compare(*drafts)
    assert (comparison.chance, comparison.verdict) == (0.5, "too_close")
    assert "no better than chance" in comparison.no_contest
    strong, weak = Scorers(app).score(drafts)
    assert 48.5 < weak.score < strong.score < 51.5
    assert strong.forecast["reposts"].typical == pytest.approx(weak.forecast["reposts"].typical, rel=0.1)


@pytest.mark.parametrize(
    ("posts", "shown", "verdict"),
    [(50, 0.0, "no_skill"), (50, 0.2, "too_few_posts"), (50, 0.3, "skill"), (300, 0.08, "no_skill")],
)
def test_no_skill_is_claimed_only_where_modest_skill_is_ruled_out(posts, shown, verdict):
    actual, noise = (np.sin(np.arange(posts) * 2 * np.pi * turns) for turns in (0.18, 0.42))
    merit = shown * actual + (1 - shown**2) ** 0.5 * noise
    assert TrackRecord(np.arange(posts), actual, merit, merit, actual).verdict == verdict


@pytest.mark.parametrize("floor", [0, 0.2, 0.45])
def test_the_chance_of_beating_a_middling_draft_is_about_the_score(floor):
    scale = ScoreScale(0.0, 2.0, floor)
    for merit in (-2, -0.5, 0.3, 1, 3):
        assert 100 * scale.chance_of_beating(merit, 0) == pytest.approx(scale.scores(np.array(merit)), abs=3.5)


@pytest.mark.parametrize("text", [" ".join([STRONG, *map(str, range(100))]), "?!"], ids=["too long", "unscored"])
def test_a_draft_that_cannot_compete_neither_wins_nor_is_given_odds(app, text):
    trained_author(app, count=120)
    drafts = [read_draft(app, {"text": each, "author": "x:ada"}) for each in (text, WEAK)]
    for pair in (drafts, drafts[::-1]):
        comparison = Advisers(Scorers(app)).compare(*pair)
        assert (comparison.chance, comparison.verdict, bool(comparison.no_contest)) == (0.5, "too_close", True)


def test_no_reason_states_what_is_unknown_or_false(app, advise):
    records = made_up_timeline(count=200)
    for record in records[::2]:
        record |= {"text": f"{record['text']} https://example.org/a", "reposts": 3 * record["reposts"]}
    Training(app).personal(store(app, records).id)

    def claims(text, **details):
        return {each.text for each in advise(text, **details).reasons if each.text.endswith(("link", "video"))}

    assert claims("The garden", has_media=False) == {"It has no link", "It has no image or video"}
    assert claims("The garden") == {"It has no link"}
    assert claims("The garden https://t.co/aB3") == set()
    assert claims("The garden https://t.co/aB3", has_media=False) == {"It has a link", "It has no image or video"}
    assert "It has no link" not in claims("The garden https://x.com/bo/status/12", has_media=False)
    for picture in ("https://t.co/aB3", "pic.twitter.com/aB3"):
        assert "It has a link" not in claims(f"The garden {picture}", author=None)


def test_the_response_model_yields_to_the_posts_of_an_author_whom_it_never_saw(app, advise):
    for seed in range(3):
        stored_author(app, f"x:loud{seed}", seed=seed)
    store(app, quiet_timeline(count=60))
    Training(app).response()
    assert advise(STRONG).response_chance > 0.8  # a newcomer's
    author = store(app, [each | {"reposts": 0, "replies": 0} for each in made_up_timeline(count=100)])
    assert advise(STRONG).response_chance < 0.05
    Training(app).personal(author.id)
    assert advise(STRONG).response_chance < 0.05


@pytest.mark.parametrize(("replies", "words"), [(0, "a reply or repost"), (None, "a repost")])
def test_the_chance_of_a_response_names_only_the_counts_that_are_known(app, advise, replies, words):
    Training(app).personal(store(app, [each | {"replies": replies} for each in quiet_timeline("x:ada", 200)]).id)
    assert advise(WEAK).summary.response.lower().endswith((f"of {words}.", f"{words} is unlikely."))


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


def test_a_usual_hour_on_a_usual_day_is_not_thereby_tried():
    monday = datetime(2024, 1, 1, tzinfo=UTC)
    moments = [monday + timedelta(weeks=week, hours=hours) for week in range(20) for hours in (9, 24 + 18)]
    moments += [monday + timedelta(weeks=week, hours=18) for week in range(2)]
    assert habits_of([(moment, 0.5) for moment in moments]).tried == {(0, 9), (1, 18)}


def test_the_command_reads_a_planned_time_on_the_account_s_clock(app, draftcast):
    author = stored_author(app)
    choose(app, author, time_zone="Asia/Tokyo")
    Training(app).personal(author.id)

    def scored(at):
        lines = json.dumps({"text": STRONG, "author": "ada"})
        alone = draftcast("score", "--author", "ada", "--json", "--at", at, STRONG).stdout
        in_batch = draftcast("score", "--batch", "-", "--at", at, input=lines).stdout
        assert json.loads(alone)["score"] == json.loads(in_batch)["score"]
        return json.loads(alone)["score"]

    assert scored("2031-05-04T10:00") == scored("2031-05-04T01:00Z") != scored("2031-05-04T10:00Z")
    for written in ("10:00", "10am"):
        moment = planned_time(app, author.author, written)
        assert (moment.hour, moment.minute) == (1, 0)
        assert timedelta(minutes=-1) < moment - datetime.now(UTC) < timedelta(days=1)
    assert "not a clear time" in draftcast("score", "--at", "25:61", STRONG).stderr
