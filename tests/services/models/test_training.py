from datetime import UTC, datetime, timedelta

import pytest
from tests.support.stores import corrupt, note_codes, score_of, store, stored_author, trained_author
from tests.support.timelines import WEAK, made_up_timeline, quiet_timeline

from draftcast.errors import InvalidInputError, NotFoundError, TooFewPostsError
from draftcast.jobs.kinds import retrain
from draftcast.jobs.running import run_next_job
from draftcast.modelling.saving import provenance
from draftcast.modelling.saving.packing import pack
from draftcast.modelling.saving.pooled_file import ARRIVED
from draftcast.modelling.scoring import scorer
from draftcast.posts import Author, Draft
from draftcast.services.accounts import choices, personal_data
from draftcast.services.accounts.naming import named_author
from draftcast.services.accounts.personal_data import delete_account
from draftcast.services.models import schedule
from draftcast.services.models.rollback import previous_version, use_version
from draftcast.services.models.staleness import trainable
from draftcast.services.models.training import Training
from draftcast.services.models.versions import model_history
from draftcast.services.people.access import OWNER
from draftcast.services.queue.managing import get_job, visible_jobs
from draftcast.services.queue.training import enqueue_training
from draftcast.services.writing.advising import Advisers
from draftcast.services.writing.scoring import Scorers
from draftcast.store.models import model_blobs

LATER = {"start": datetime(2024, 4, 1, tzinfo=UTC), "first_id": 1000, "seed": 1}


def history(app, name="x:ada"):
    return model_history(app, named_author(app, name))


def drain(app):
    while run_next_job(app):
        pass


def test_a_job_s_model_reaches_a_process_that_is_already_scoring(any_app, make_app):
    author, scorers = stored_author(any_app), Scorers(make_app(database_url=any_app.settings.database_url))
    before = score_of(scorers)
    assert (before.basis, "no_model" in note_codes(before), "reposts" in before.forecast) == ("pooled", True, True)

    job_id = enqueue_training(any_app, author)
    drain(any_app)
    assert get_job(any_app, OWNER, job_id).state == "done"
    first = score_of(scorers)
    assert first.basis == "personal"
    assert first.score > 50 > score_of(scorers, WEAK).score

    trained_author(any_app, **LATER)
    assert score_of(scorers).score != first.score
    use_version(any_app, previous_version(any_app, author).id)
    assert score_of(scorers) == first


def test_a_failed_training_changes_nothing(app):
    author = stored_author(app, count=10)
    with pytest.raises(TooFewPostsError, match="Import more"):
        Training(app, "sun-chan").personal(author.id)
    assert (history(app).versions, named_author(app, "ada").recipe) == ([], None)


def test_a_request_during_training_is_not_lost(app):
    author, asked = stored_author(app), []
    first = enqueue_training(app, author)
    real_prepare = app.prepare

    def while_training(report):
        app.prepare = real_prepare
        asked.append(enqueue_training(app, author))
        asked.append(enqueue_training(app, stored_author(app, count=20, **LATER)))
        return real_prepare(report)

    app.prepare = while_training
    drain(app)
    assert asked[0] == first != asked[1]
    assert [version.posts for version in history(app).versions] == [80, 60]


def test_a_new_author_does_not_wait_behind_a_bulk_retraining(app):
    for name in ("x:one", "x:two"):
        stored_author(app, name)
    bulk = retrain.enqueue_many(app, only_stale=False)
    newcomer = enqueue_training(app, stored_author(app, "x:new"))
    run_next_job(app)
    assert [get_job(app, OWNER, each).state for each in (*bulk, newcomer)] == ["queued", "queued", "done"]


def test_a_plain_request_does_not_drop_a_queued_recipe(app):
    author = stored_author(app)
    job_id = enqueue_training(app, author, recipe="sun-chan")
    assert enqueue_training(app, author) == job_id
    assert get_job(app, OWNER, job_id).payload == {"recipe": "sun-chan"}


def spoil_earlier_counts(app):
    """The first three quarters now reward what the latest posts punish."""
    earlier = made_up_timeline(count=240)[:180]
    store(app, [post | {"reposts": 150 // max(post["reposts"], 1)} for post in earlier])


def test_a_clearly_worse_model_is_set_aside_unless_asked_for_by_recipe(app):
    author = trained_author(app, count=240)
    before = score_of(app)
    spoil_earlier_counts(app)
    worse = Training(app).personal(author.id)
    assert not worse.in_use
    assert "clearly worse" in worse.set_aside
    assert score_of(app) == before
    assert history(app).stale is None
    assert Training(app, "default").personal(author.id).in_use


def test_old_versions_are_pruned_but_never_the_one_in_use(make_app):
    app = make_app(kept_versions=1)
    author = trained_author(app, count=240)
    spoil_earlier_counts(app)
    for _ in range(2):
        Training(app).personal(author.id)
    assert [(version.id, version.in_use) for version in history(app).versions] == [(3, False), (1, True)]


def test_a_rollback_holds_until_there_is_something_new_to_learn(app):
    author = trained_author(app)
    trained_author(app, count=10, **LATER)
    use_version(app, previous_version(app, author).id)
    assert retrain.enqueue_many(app, only_stale=True) == []
    with pytest.raises(NotFoundError, match="no earlier version"):
        previous_version(app, author)
    stored_author(app, count=11, **LATER)
    assert len(retrain.enqueue_many(app, only_stale=True)) == 1


def test_a_rollback_restores_the_recipe_and_goal_and_the_next_training_keeps_them(app, draftcast, tmp_path):
    def train_with(name, family):
        (path := tmp_path / f"{name}.toml").write_text(f"[families]\n{family} = {{}}\n[learner]\nname = 'ridge'\n")
        assert draftcast("train", "ada", "--recipe", path).exit_code == 0
        return history(app).versions[0]

    author = stored_author(app)
    wanted = train_with("wanted", "words")
    choices.choose(app, author, goal="likes")
    train_with("rejected", "timing")
    use_version(app, wanted.id)
    assert (named_author(app, "ada").goal, score_of(app).goal, history(app).stale) == (None, "reposts", None)
    stored_author(app, count=10, **LATER)
    retrained = Training(app).personal(author.id)
    assert (retrained.recipe, retrained.goal) == ("wanted", "reposts")


def test_a_rollback_of_the_response_model_restores_its_recipe(app):
    store(app, quiet_timeline(count=240))
    first = Training(app).response()
    Training(app, "artzi").response()
    use_version(app, first.id)
    assert model_history(app, None).stale is None
    assert Training(app).response().recipe == "default"


def test_a_process_without_the_encoder_spoils_the_model_for_no_other(make_app, monkeypatch):
    trained_author(make_app())
    before = score_of(make_app())
    with monkeypatch.context() as patch:
        patch.setenv("DRAFTCAST_ENCODER", "none")
        assert "model_unusable" in note_codes(score_of(make_app()))
    assert (history(make_app()).stale, history(make_app()).versions[0].problem) == (None, None)
    assert score_of(make_app()) == before


def test_a_model_trained_without_the_encoder_serves_until_it_is_replaced(make_app, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("DRAFTCAST_ENCODER", "none")
        author = trained_author(make_app())
        before = score_of(make_app())
    app = make_app()
    app.prepare()
    after = score_of(app)
    assert (after.basis, after.score) == ("personal", before.score)
    assert [note.message for note in after.notes] == [f"Scored without 'meaning'. {ARRIVED}"]
    assert Advisers(Scorers(app)).advise(Draft(WEAK, author.author)).reasons
    assert "meaning" in history(app).stale
    Training(app).personal(author.id)
    assert note_codes(score_of(app)) == set()


def test_a_damaged_model_gives_way_to_the_last_good_one_then_the_pooled_one_and_is_repaired(any_app):
    trained_author(any_app)
    first = score_of(any_app)
    trained_author(any_app, count=10, **LATER)
    newest, oldest = history(any_app).versions

    corrupt(any_app, newest.id)
    fallen = score_of(any_app)
    assert (fallen.score, "model_unusable" in note_codes(fallen)) == (first.score, True)
    corrupt(any_app, oldest.id)
    fallen = score_of(any_app)
    assert (fallen.basis, "model_unusable" in note_codes(fallen)) == ("pooled", True)
    assert "damaged" in history(any_app).stale
    with pytest.raises(InvalidInputError, match="damaged"):
        use_version(any_app, oldest.id)

    retrain.kind.periodic(any_app)
    drain(any_app)
    assert (score_of(any_app).basis, "model_unusable" in note_codes(score_of(any_app))) == ("personal", False)


def test_a_model_of_a_shape_that_this_release_does_not_expect_gives_way_too(app):
    trained_author(app)
    with app.database.write() as connection:
        connection.execute(model_blobs.update().values(blob=pack({"something": "else"}, app.plugins)))
    assert (score_of(app).basis, "model_unusable" in note_codes(score_of(app))) == ("pooled", True)


def test_upgrading_a_library_makes_models_stale(app, monkeypatch):
    trained_author(app)
    assert history(app).stale is None
    monkeypatch.setitem(provenance._library_versions(), "numpy", "99.0")
    assert "numpy" in history(app).stale


def test_the_schedule_retrains_what_is_stale_when_due(app, monkeypatch):
    trained_author(app)
    stored_author(app, "x:new")
    retrain.kind.periodic(app)
    assert visible_jobs(app, OWNER) == []

    tomorrow = schedule.now() + timedelta(hours=25)
    monkeypatch.setattr(schedule, "now", lambda: tomorrow)
    retrain.kind.periodic(app)
    drain(app)
    assert [(job.kind, job.author) for job in visible_jobs(app, OWNER)] == [("train", "x:new"), ("retrain", None)]
    assert not schedule.retraining_is_due(app)
    schedule.set_schedule(app, None)
    monkeypatch.setattr(schedule, "now", lambda: tomorrow + timedelta(days=400))
    assert not schedule.retraining_is_due(app)


def test_a_goal_that_too_few_posts_have_is_refused(app):
    store(app, [each | ({"views": 9} if at < 3 else {}) for at, each in enumerate(made_up_timeline())])
    with pytest.raises(InvalidInputError, match="views for only 3 posts"):
        choices.choose(app, named_author(app, "x:ada"), goal="views")


def test_choices_retrain_the_model(app):
    author = trained_author(app)
    assert choices.choose(app, author, goal="likes", time_zone="europe/lisbon") == choices.leave_out(
        app, author, ["1", "2"], True
    )
    drain(app)
    assert (score_of(app).goal, history(app).versions[0].posts) == ("likes", 58)
    assert choices.choose(app, named_author(app, "ada"), time_zone="Europe/Lisbon") is None
    with pytest.raises(InvalidInputError, match="no count of views"):
        choices.choose(app, author, goal="views")
    with pytest.raises(InvalidInputError, match="not a time zone"):
        choices.choose(app, author, time_zone="../etc/passwd")


def test_the_network_model_serves_everyone_and_goes_with_an_author_it_learned_from(any_app):
    quiet = store(any_app, quiet_timeline(count=150))
    stored_author(any_app, count=100)
    assert score_of(any_app).response_chance is None
    Training(any_app).response()
    assert 0 < score_of(any_app, author="x:quiet").response_chance < score_of(any_app).response_chance
    assert trainable(any_app)[-1].stale is None
    personal_data.delete_account(any_app, quiet, OWNER)
    assert score_of(any_app).response_chance is None
    assert [(job.kind, job.author) for job in visible_jobs(any_app, OWNER)] == [("train", None)]


def test_nothing_is_published_for_an_author_deleted_meanwhile(any_app):
    author = stored_author(any_app)

    def report(activity, done, total):
        if activity == "Saving the model":
            delete_account(any_app, author, OWNER)

    with pytest.raises(NotFoundError, match="deleted"):
        Training(any_app, report=report).personal(author.id)


def test_a_history_is_digested_once_even_beside_a_network_model(app, monkeypatch):
    store(app, quiet_timeline(count=300))
    Training(app).response()
    scorers, draft = Scorers(app), Draft(WEAK, Author("x", "quiet"))
    first = scorers.score([draft])
    assert first[0].forecast
    assert first[0].response_chance is not None
    monkeypatch.setattr(scorer, "usable_posts", None)
    assert scorers.score([draft]) == first
