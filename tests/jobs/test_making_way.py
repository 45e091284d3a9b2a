"""A server that keeps a sync waiting keeps nobody's import waiting."""

import io
import threading

import pytest
from tests.history.connected import Live
from tests.history.stand_ins import HANG, Answer, Bluesky
from tests.support.deployment import Deployment
from tests.support.network import network, serve  # noqa: F401
from tests.support.programs import wait_for

from draftcast.jobs.running import run_next_job
from draftcast.services.people.access import OWNER
from draftcast.services.posts.importing import ImportOptions
from draftcast.services.queue.managing import get_job
from draftcast.services.queue.posts import enqueue_import, enqueue_sync
from draftcast.store.jobs import Priority


def ask_for_import(app):
    table = io.BytesIO(b"Date,Text,Likes\n2024-03-20 09:30,Peas,4\n")
    return enqueue_import(app, [("posts.csv", table)], ImportOptions("x:bo"), OWNER)


def stall(live, fault):
    """A first sync whose second page meets the fault. Returns the job, and the number of requests up to then."""
    live.fill(45)
    live.connect().site.fail(fault, after=2)
    return enqueue_sync(live.app, live.author.id, Priority.URGENT), len(live.site.requests) + 3


@pytest.fixture
def live(serve, make_app, monkeypatch):  # noqa: F811
    monkeypatch.setattr("draftcast.jobs.running.TURN_SECONDS", 0)
    return Live(serve(Bluesky()), make_app)


def run_until_interrupted(live, requests, interrupt):
    worker = threading.Thread(target=run_next_job, args=[live.app])
    worker.start()
    wait_for(lambda: len(live.site.requests) == requests)
    interrupt()
    worker.join()


@pytest.mark.parametrize("fault", [HANG, Answer(429, headers={"Retry-After": 50})])
def test_a_waiting_sync_makes_way_and_then_resumes(live, fault):
    job, requests = stall(live, fault)
    run_until_interrupted(live, requests, lambda: ask_for_import(live.app))
    assert (get_job(live.app, OWNER, job).state, live.status.problem) == ("queued", None)
    run_next_job(live.app)
    assert (get_job(live.app, OWNER, job + 1).state, len(live.site.requests)) == ("done", requests)
    run_next_job(live.app)
    assert get_job(live.app, OWNER, job).result["added"] == 45


def test_a_sync_that_was_asked_for_again_leaves_the_rest_to_that(live):
    job, requests = stall(live, HANG)
    run_until_interrupted(live, requests, lambda: (enqueue_sync(live.app, live.author.id), ask_for_import(live.app)))
    run_next_job(live.app), run_next_job(live.app)
    assert [get_job(live.app, OWNER, each).result["added"] for each in (job, job + 1)] == [20, 25]


def test_an_rq_worker_makes_way_too(serve, make_app, redis_url, tmp_path):  # noqa: F811
    live = Live(serve(Bluesky()), make_app, redis_url=redis_url)
    job, requests = stall(live, HANG)
    with Deployment(tmp_path, redis_url=redis_url, encoder="none", bluesky_api=live.site.url) as team:
        team.spawn("draftcast", "worker")
        wait_for(lambda: len(live.site.requests) == requests)
        importing = ask_for_import(live.app)
        wait_for(lambda: get_job(live.app, OWNER, job).finished_at)
    fetched, imported = (get_job(live.app, OWNER, each) for each in (job, importing))
    assert (fetched.result["added"], imported.state) == (45, "done")
    assert imported.finished_at < fetched.finished_at
