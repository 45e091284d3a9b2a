"""Nothing is queued unasked that could only fail as it did before."""

from datetime import timedelta

import pytest
from tests.support.stores import corrupt, score_of, store, stored_author
from tests.support.timelines import made_up_timeline, quiet_timeline

from draftcast.jobs.kinds import retrain
from draftcast.jobs.running import run_next_job
from draftcast.services.accounts.choices import leave_out
from draftcast.services.models import obstacles
from draftcast.services.models.recipes import remember
from draftcast.services.models.training import Training
from draftcast.services.models.versions import model_history
from draftcast.services.people.access import OWNER
from draftcast.services.queue.managing import get_job, visible_jobs
from draftcast.services.queue.training import enqueue_many


def stale_round(app):
    """What came of each model that Stale models queued."""
    queued = enqueue_many(app, only_stale=True)
    while run_next_job(app):
        pass
    return {job.author: job.error for job in (get_job(app, OWNER, each) for each in queued)}


def test_the_response_model_waits_for_posts_with_and_without_a_response(any_app):
    stored_author(any_app, count=200)
    assert len(enqueue_many(any_app, only_stale=True)) == len(enqueue_many(any_app, only_stale=False)) == 1
    store(any_app, quiet_timeline(count=25))
    assert [get_job(any_app, OWNER, each).author for each in enqueue_many(any_app, only_stale=True)] == ["x:ada", None]


def test_too_few_posts_are_tried_again_only_when_they_change(app, client, draftcast):
    store(app, [post | {"reposts": None, "replies": None, "likes": None} for post in made_up_timeline(count=40)])
    assert [stale_round(app), stale_round(app)] == [{"x:ada": "too_few_posts"}, {}]
    assert "No model is stale" in draftcast("train", "--stale").stderr
    assert "No post has a count" in client.get("/api/v1/authors/ada/models").json["obstacle"]
    assert len(enqueue_many(app, only_stale=False)) == 1
    run_next_job(app)
    author = stored_author(app, count=40)
    assert (stale_round(app), model_history(app, author).obstacle) == ({"x:ada": None}, None)


@pytest.mark.parametrize("change", ["plugins", "recipe", "a week"])
def test_a_recipe_that_has_gone_is_tried_again_after_a_change_of(change, app, monkeypatch):
    def choose(recipe):
        with app.database.write() as connection:
            remember(connection, author.id, recipe)

    author, later = stored_author(app), obstacles.now() + timedelta(days=8)
    choose("uninstalled")
    assert [stale_round(app), stale_round(app)] == [{"x:ada": "invalid_input"}, {}]
    {
        "plugins": lambda: monkeypatch.setattr(obstacles, "installed_releases", set),
        "recipe": lambda: choose("another"),
        "a week": lambda: monkeypatch.setattr(obstacles, "now", lambda: later),
    }[change]()
    assert list(stale_round(app)) == ["x:ada"]


def test_a_failure_that_may_pass_is_tried_again(app, monkeypatch):
    def fit(*_):
        raise MemoryError

    stored_author(app)
    learner = app.plugins.find(app.plugins.recipe("default", "author").learner.name).component
    monkeypatch.setattr(learner, "fit", fit)
    assert stale_round(app) == stale_round(app) == {"x:ada": "plugin_failed"}


def test_a_damaged_model_that_cannot_be_trained_is_not_repaired_every_few_minutes(app, monkeypatch):
    author = stored_author(app, count=30)
    corrupt(app, Training(app).personal(author.id).id)
    score_of(app)
    leave_out(app, author, ["1"], True)
    run_next_job(app)
    monkeypatch.setattr(retrain, "BETWEEN_REPAIRS", timedelta(0))
    retrain.kind.periodic(app)
    assert [job.error for job in visible_jobs(app, OWNER)] == ["too_few_posts"]
