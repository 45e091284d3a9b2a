"""Turning off one built-in breaks no other."""

import pytest
from tests.support.clients import client_for
from tests.support.stores import score_of, store, stored_author
from tests.support.timelines import STRONG, WEAK, quiet_timeline

from draftcast.errors import DraftcastError
from draftcast.services.models.training import Training
from draftcast.services.models.versions import model_history


def says_turned_off(score, name):
    return any(f"'{name}'" in note.message and "turned off" in note.message for note in score.notes)


@pytest.mark.parametrize("name", ["words", "meaning", "surface"])
def test_scoring_advice_and_training_go_on_without_a_family_and_say_so(make_app, name):
    app = make_app(disabled_plugins=(name,))
    author, client = stored_author(app), client_for(app, admin=True)
    assert says_turned_off(score_of(app), name)
    assert client.post("/api/v1/advice", json={"text": STRONG, "author": "x:ada"}).status_code == 200
    Training(app).personal(author.id)
    assert says_turned_off(score_of(app), name)
    assert score_of(app).score > score_of(app, WEAK).score + 10
    assert model_history(app, author).stale is None
    assert name in model_history(make_app(), author).stale


def test_the_default_response_model_needs_neither_paper(make_app):
    app = make_app(disabled_plugins=("artzi", "sun-chan"))
    store(app, quiet_timeline(count=220))
    Training(app).response()
    assert score_of(app, author="x:quiet").response_chance > score_of(app, WEAK, "x:quiet").response_chance


def test_a_paper_needs_nothing_of_the_default(make_app):
    app = make_app(disabled_plugins=("standard",))
    Training(app, "sun-chan").personal(stored_author(app).id)
    assert score_of(app).basis == "personal"


@pytest.mark.parametrize("name", ["standard", "gaussian-process"])
def test_training_without_its_recipe_or_learner_is_refused_with_the_reason(make_app, name):
    app = make_app(disabled_plugins=(name,))
    with pytest.raises(DraftcastError, match="turned off by DRAFTCAST_DISABLED_PLUGINS"):
        Training(app).personal(stored_author(app).id)
    assert score_of(app).basis == "pooled"
