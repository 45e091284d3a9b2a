import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from tests.support.programs import wait_for

from draftcast.errors import InvalidInputError
from draftcast.jobs.kind import JobKind, job_kinds
from draftcast.jobs.running import run_next_job
from draftcast.jobs.scheduler import recover_jobs, tick
from draftcast.services.people.access import OWNER
from draftcast.services.queue.enqueuing import enqueue
from draftcast.services.queue.managing import cancel_job, get_job, retry_job
from draftcast.store.jobs import MOST_LOSSES, Priority, claim_next, jobs, release_jobs
from draftcast.store.state import get_value, put_value


@pytest.fixture
def define(monkeypatch):
    def define(run, **options):
        monkeypatch.setitem(job_kinds(), "chore", JobKind("chore", run, **options))

    return define


def job(app, job_id):
    return get_job(app, OWNER, job_id)


def claim(app, lease_seconds=60):
    with app.database.write() as connection:
        return claim_next(connection, "a worker", timedelta(seconds=lease_seconds))


def publish(app, lease):
    with app.database.write() as connection:
        lease.confirm(connection)
        put_value(connection, "published", True)
    return {}


def published(app):
    with app.database.read() as connection:
        return get_value(connection, "published")


def test_a_job_runs_once_and_keeps_its_result(any_app, define):
    define(lambda app, job, lease: {"twice": 2 * job.payload["number"]})
    job_id = enqueue(any_app, "chore", payload={"number": 21})
    assert job(any_app, job_id).state == "queued"
    assert [run_next_job(any_app), run_next_job(any_app)] == [True, False]
    assert (job(any_app, job_id).state, job(any_app, job_id).result) == ("done", {"twice": 42})


def test_asking_at_once_from_many_threads_makes_one_job(any_app):
    any_app.database.revision()
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: enqueue(any_app, "chore"), range(12)))) == 1


def test_many_workers_never_claim_the_same_job(any_app):
    queued = [enqueue(any_app, "chore", payload={"number": number}) for number in range(12)]
    with ThreadPoolExecutor(4) as pool:
        claimed = [each.id for each in pool.map(lambda _: claim(any_app), range(16)) if each]
    assert sorted(claimed) == queued


def test_a_request_during_a_run_waits_for_it_unless_nothing_has_changed(any_app):
    first = enqueue(any_app, "chore", stamp="revision 1")
    claim(any_app)
    assert enqueue(any_app, "chore", stamp="revision 1") == first
    second = enqueue(any_app, "chore", stamp="revision 2")
    assert second != first
    assert claim(any_app) is None
    cancel_job(any_app, OWNER, first)
    assert claim(any_app).id == second


def test_urgent_work_goes_first_and_asking_again_can_only_hurry_it(any_app):
    def ask(number, priority):
        return enqueue(any_app, "chore", payload={"number": number}, priority=priority)

    bulk, hurried, urgent = ask(1, Priority.BULK), ask(2, Priority.BULK), ask(3, Priority.URGENT)
    assert [ask(2, Priority.NORMAL), ask(3, Priority.BULK)] == [hurried, urgent]
    assert [claim(any_app).id for _ in range(3)] == [urgent, hurried, bulk]


@pytest.mark.parametrize(
    ("error", "code", "words"),
    [(InvalidInputError("No such file."), "invalid_input", "No such file."), (KeyError("x\0"), "internal", "KeyError")],
)
def test_a_failure_is_readable_and_can_be_retried(any_app, define, error, code, words):
    def fail(*_):
        raise error

    define(fail)
    job_id = enqueue(any_app, "chore", payload={"number": 1})
    run_next_job(any_app)
    assert (job(any_app, job_id).state, job(any_app, job_id).error) == ("failed", code)
    assert words in job(any_app, job_id).message

    define(lambda app, job, lease: job.payload)
    again = retry_job(any_app, OWNER, job_id)
    run_next_job(any_app)
    assert job(any_app, again).result == {"number": 1}
    with pytest.raises(InvalidInputError, match="Only a failed"):
        retry_job(any_app, OWNER, again)
    with pytest.raises(InvalidInputError, match="already ended"):
        cancel_job(any_app, OWNER, again)


def test_a_running_job_shows_its_progress_and_stops_when_cancelled(any_app, define):
    def endless(app, job, lease):
        while True:
            lease.report("Counting", 3, 10)
            threading.Event().wait(0.02)

    define(endless)
    job_id = enqueue(any_app, "chore")
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(run_next_job, any_app)
        progress = wait_for(lambda: job(any_app, job_id).progress)
        cancel_job(any_app, OWNER, job_id)
        assert running.result()
    assert progress == {"activity": "Counting", "done": 3, "total": 10}
    assert job(any_app, job_id).error == "cancelled"


def test_a_cancelled_job_cannot_publish(any_app, define):
    define(lambda app, job, lease: cancel_job(app, OWNER, job.id) or publish(app, lease))
    enqueue(any_app, "chore")
    run_next_job(any_app)
    assert not published(any_app)


def test_a_worker_that_was_given_up_on_cannot_publish(any_app, define):
    def overtaken(app, job, lease):
        with app.database.write() as connection:
            release_jobs(connection, jobs.c.id == job.id)
        claim(app)
        return publish(app, lease)

    define(overtaken)
    job_id = enqueue(any_app, "chore")
    run_next_job(any_app)
    assert not published(any_app)
    assert (job(any_app, job_id).state, job(any_app, job_id).attempts) == ("running", 2)


def test_a_job_that_keeps_losing_its_worker_fails_visibly(any_app):
    job_id, states = enqueue(any_app, "chore"), []
    for _ in range(MOST_LOSSES):
        claim(any_app, lease_seconds=-1)
        recover_jobs(any_app)
        states.append(job(any_app, job_id).state)
    assert states == ["queued", "queued", "failed"]
    assert "worker stopped" in job(any_app, job_id).message


def test_recovery_leaves_a_live_job_and_hands_a_dead_one_to_its_successor(any_app):
    live = enqueue(any_app, "chore", payload={"number": 1})
    claim(any_app)
    dead = enqueue(any_app, "chore")
    claim(any_app, lease_seconds=-1)
    successor = enqueue(any_app, "chore")
    recover_jobs(any_app)
    assert [job(any_app, each).state for each in (live, dead, successor)] == ["running", "failed", "queued"]


def test_stopping_a_worker_puts_its_job_back_however_often(any_app, define):
    def interrupted(*_):
        raise KeyboardInterrupt

    define(interrupted)
    job_id = enqueue(any_app, "chore")
    for _ in range(MOST_LOSSES):
        with pytest.raises(KeyboardInterrupt):
            run_next_job(any_app)
    claim(any_app, lease_seconds=-1)
    recover_jobs(any_app)
    assert (job(any_app, job_id).state, job(any_app, job_id).losses) == ("queued", 1)


def test_a_job_that_runs_too_long_is_stopped(make_app, define):
    app = make_app(job_minutes=0)
    define(lambda app, job, lease: wait_for(lambda: lease.report("Dawdling", 0, 0)))
    job_id = enqueue(app, "chore")
    run_next_job(app)
    assert job(app, job_id).error == "timed_out"


def test_a_periodic_step_runs_once_a_period_whatever_another_does(app, define, monkeypatch):
    calls = []
    monkeypatch.setitem(job_kinds(), "broken", JobKind("broken", dict, lambda app: 1 / 0))
    define(dict, periodic=calls.append, every=timedelta(hours=1))
    tick(app)
    tick(app)
    assert calls == [app]


def test_a_worker_takes_only_the_jobs_of_its_queues(app, define):
    define(lambda *_: {})
    urgent, bulk = (enqueue(app, "chore", key=each.name, priority=each) for each in (Priority.URGENT, Priority.BULK))
    while run_next_job(app, jobs.c.priority.in_([Priority.BULK])):
        pass
    assert [job(app, each).state for each in (urgent, bulk)] == ["queued", "done"]
