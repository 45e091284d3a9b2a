"""What an admin sees through RQ's own tools."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from tests.support.deployment import Deployment
from tests.support.programs import wait_for
from tests.support.stores import stored_author
from tests.support.strangers import GATE, install

from draftcast.jobs.kind import JobKind, job_kinds
from draftcast.jobs.scheduler import recover_jobs
from draftcast.jobs.workers import work
from draftcast.services.accounts.personal_data import delete_account
from draftcast.services.people.access import OWNER
from draftcast.services.queue.enqueuing import enqueue
from draftcast.services.queue.managing import cancel_job, get_job, visible_jobs
from draftcast.services.queue.rq_queues import RqQueues
from draftcast.services.queue.training import enqueue_training
from draftcast.store.jobs import Priority


@pytest.fixture
def app(make_app, redis_url):
    return make_app(redis_url=redis_url)


def waiting(app):
    queues = RqQueues(app).queues.values()
    return {queue.name: [job.description for job in queue.jobs] for queue in queues if queue.count}


def registered(app, registry):
    queues = RqQueues(app).queues.values()
    return [queue.fetch_job(name) for queue in queues for name in getattr(queue, registry).get_job_ids()]


def rq_command(app, *words):
    command = [Path(sys.executable).with_name("rq"), *words, "--url", app.settings.redis_url]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def test_rq_tells_the_truth_about_good_failing_and_cancelled_trainings(app, tmp_path):
    sizes = {"x:good": 60, "x:few": 5, "x:cancelled": 60, "x:stopped": 60, "x:later": 60}
    authors = {name: stored_author(app, name, count) for name, count in sizes.items()}
    stopped = enqueue_training(app, authors["x:stopped"])
    good, few, cancelled = (enqueue_training(app, authors[name]) for name in ("x:good", "x:few", "x:cancelled"))
    enqueue_training(app, authors["x:later"], Priority.BULK)
    cancel_job(app, OWNER, cancelled)
    assert waiting(app) == {
        "draftcast-urgent": ["train x:stopped", "train x:good", "train x:few"],
        "draftcast-bulk": ["train x:later"],
    }
    assert RqQueues(app).queues[Priority.BULK].jobs[0].timeout > 60 * app.settings.job_minutes

    with Deployment(tmp_path, redis_url=app.settings.redis_url, encoder="none") as team:
        team.add_site(install(tmp_path / "site", "gate_plugin", GATE))
        (gate := tmp_path / "gate").touch()
        team.spawn("draftcast", "worker", "--queue", "urgent", "--queue", "normal")
        wait_for(gate.with_suffix(".pid").exists)
        assert [job.description for job in registered(app, "started_job_registry")] == ["train x:stopped"]
        cancel_job(app, OWNER, stopped)
        gate.unlink()
        (failed,) = wait_for(lambda: registered(app, "failed_job_registry"))
        assert failed.description == "train x:few"
        assert get_job(app, OWNER, few).message in failed.latest_result().exc_string
        (finished,) = registered(app, "finished_job_registry")
        assert finished.description == "train x:good"
        assert finished.return_value() == get_job(app, OWNER, good).result["summary"]
        info = rq_command(app, "info")
        assert re.search(r"draftcast-urgent .* 0, 0 executing, 1 finished, 1 failed", info), info
        assert re.search(r"draftcast-bulk .* 1, 0 executing, 0 finished, 0 failed", info), info
        assert "jobs: 1 finished, 1 failed" in info

        stored_author(app, "x:few")
        rq_command(app, "requeue", "--all", "--queue", "draftcast-urgent", "-S", "rq.serializers.JSONSerializer")
        wait_for(lambda: [job for job in visible_jobs(app, OWNER, "done") if job.author == "x:few"])
        assert not registered(app, "failed_job_registry")

    delete_account(app, authors["x:good"], OWNER)
    recover_jobs(app)
    assert "train x:good" not in [job.description for job in registered(app, "finished_job_registry")]


def test_asking_again_makes_no_second_job_but_can_move_it_to_a_faster_queue(app):
    for priority, queue in ((Priority.BULK, "bulk"), (Priority.NORMAL, "normal"), (Priority.BULK, "normal")):
        enqueue(app, "retrain", priority=priority)
        recover_jobs(app)
        assert waiting(app) == {f"draftcast-{queue}": ["retrain stale models"]}


def test_jobs_come_back_after_redis_loses_them(app, redis_server):
    enqueue(app, "chore", payload={"number": 1})
    redis_server.stop()
    enqueue(app, "chore", payload={"number": 2})
    redis_server.start()
    recover_jobs(app)
    assert waiting(app) == {"draftcast-normal": ["chore", "chore"]}


def test_a_job_that_a_worker_took_and_never_started_comes_back(make_app, redis_url):
    app = make_app(redis_url=redis_url, lease_seconds=1)
    enqueue(app, "chore")
    RqQueues(app).queues[Priority.NORMAL].pop_job_id()
    recover_jobs(app)
    assert not waiting(app)
    wait_for(lambda: recover_jobs(app) or waiting(app))


def test_cancelling_in_rq_cancels_the_job(app):
    job_id = enqueue(app, "chore")
    RqQueues(app).queues[Priority.NORMAL].jobs[0].cancel()
    recover_jobs(app)
    assert (get_job(app, OWNER, job_id).error, waiting(app)) == ("cancelled", {})


def test_where_rq_s_workers_cannot_run_jobs_come_from_the_database_and_leave_its_queues(app, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    for name, run in {"chore": lambda *_: {}, "stop": stop}.items():
        monkeypatch.setitem(job_kinds(), name, JobKind(name, run))
    for name, value in {"RQ_RUNS_HERE": False, "stop_on_signals": dict, "os.nice": int}.items():
        monkeypatch.setattr(f"draftcast.jobs.workers.{name}", value)
    chore, last = enqueue(app, "chore"), enqueue(app, "stop")
    work(app)
    assert get_job(app, OWNER, chore).state == "done"
    cancel_job(app, OWNER, last)
    recover_jobs(app)
    assert waiting(app) == {}


def test_one_request_or_cancellation_reads_no_queue_whole(app, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr("rq.Queue.get_job_ids")
        first, *_ = [enqueue(app, kind) for kind in ("chore", "errand", "errand")]
        cancel_job(app, OWNER, first)
    assert waiting(app) == {"draftcast-normal": ["errand"]}
    assert RqQueues(app).redis.keys(f"rq:job:job-{first}-*") == []
