"""One fault after another on a real deployment, with scoring traffic running throughout."""

import resource
import threading
from contextlib import contextmanager, suppress

import psutil
import pytest
import requests
from tests.support.deployment import Deployment
from tests.support.programs import wait_for
from tests.support.stores import corrupt, stored_author
from tests.support.strangers import GATE, install
from tests.support.timelines import STRONG

from draftcast.services.people.tokens import create_token

DRAFT = {"text": STRONG, "author": "x:ada", "created_at": "2024-06-01T12:00:00Z"}

pytestmark = [
    pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Filling a process's disk needs Linux's prlimit"),
    pytest.mark.timeout(480),
]


class Traffic(threading.Thread):
    def __init__(self, team):
        super().__init__(daemon=True)
        self.team, self.answers, self.dropped, self.stop = team, [], 0, threading.Event()

    def run(self):
        while not self.stop.wait(0.1):
            try:
                answer = self.team.api("POST", "/score", DRAFT)
                self.answers.append((answer.status_code, answer.json()))
            except requests.RequestException:
                self.dropped += 1

    def next_score(self):
        """One that was asked for after this call."""
        seen = len(self.answers)
        wait_for(lambda: len(self.answers) > seen + 1, what="scores to keep coming")
        return self.answers[-1][1]


class Drill:
    def __init__(self, team, app, redis, gate):
        self.team, self.app, self.redis, self.gate = team, app, redis, gate
        self.web, self.worker, self.scheduler = team.start("web", "worker", "scheduler")
        self.traffic, self.accepted, self.posts = Traffic(team), [], 60
        self.finish(self.ask())
        self.published = {self.score()}
        self.traffic.start()

    def score(self):
        return self.team.api("POST", "/score", DRAFT).json()["score"]

    def ask(self):
        """For a training on a few more posts than the last, so that each model's score is its own."""
        self.posts += 3
        stored_author(self.app, count=self.posts)
        self.accepted.append(self.team.api("POST", "/authors/x:ada/train").json()["job"])
        return self.accepted[-1]

    def finish(self, job_id):
        """Fails after two minutes."""
        job = self.team.wait_for_job(job_id)
        assert job["state"] == "done", job
        if self.traffic.is_alive():
            self.published.add(self.traffic.next_score()["score"])
        return job

    @contextmanager
    def mid_training(self):
        """Gives the job's process. The job must finish once the block ends."""
        marker = self.gate.with_suffix(".pid")
        marker.unlink()
        self.gate.touch()
        job_id = self.ask()
        wait_for(marker.exists, what="the training to start")
        yield psutil.Process(int(marker.read_text()))
        self.gate.unlink(missing_ok=True)
        self.last_job = self.finish(job_id)

    def kill_a_worker(self):
        with self.mid_training() as training:
            self.worker.kill()
            training.kill()
            (self.worker,) = self.team.start("worker")
        assert self.last_job["attempts"] >= 2

    def stop_redis(self):
        with self.mid_training():
            self.redis.stop()
        waiting = self.ask()
        assert self.team.api("GET", "/queue").json()["redis_problem"]
        self.traffic.next_score()
        self.redis.start()
        self.finish(waiting)

    def flush_redis(self):
        worker = psutil.Process(self.worker.pid)
        with self.mid_training():
            self.redis.send("FLUSHALL")
        worker.suspend()
        waiting = self.ask()
        self.redis.send("CLIENT KILL TYPE normal")  # or the suspended worker would already hold the job
        self.redis.send("FLUSHALL")
        worker.resume()
        self.finish(waiting)

    def kill_the_web_workers(self):
        assert self.traffic.dropped == 0
        for child in self.team.children(self.web):
            child.kill()
        self.traffic.next_score()

    def corrupt_the_model(self):
        good = self.score()
        self.finish(self.ask())
        assert self.score() != good
        corrupt(self.app, self.team.api("GET", "/authors/x:ada/models").json()["versions"][0]["id"])
        self.traffic.dropped = 0
        self.kill_the_web_workers()  # which hold a sound copy
        fallen = self.traffic.next_score()
        assert fallen["score"] == good
        assert "model_unusable" in [note["code"] for note in fallen["notes"]]
        self.finish(self.ask())

    def fill_the_disk(self):
        """No process may write a byte to any file, which is how a full disk looks from inside."""
        before = self.score()
        with self.mid_training() as training:
            self.limit_files(0)
            self.gate.unlink()
            assert self.team.api("POST", "/train", {"which": "network"}).status_code == 503
            wait_for(lambda: not training.is_running(), what="the training to fail")
            assert self.traffic.next_score()["score"] == before
            self.limit_files(resource.RLIM_INFINITY)

    def limit_files(self, size):
        for parent in (self.web, self.worker, self.scheduler):
            for process in (parent, *self.team.children(parent)):
                with suppress(ProcessLookupError):
                    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def test_the_fault_drill(tmp_path, app, redis_server):
    with Deployment(tmp_path, redis_url=redis_server.url, lease_seconds=5, web_workers=2) as team:
        team.add_site(install(tmp_path / "site", "gate_plugin", GATE))
        team.admin_token = create_token(app, admin=True)
        drill = Drill(team, app, redis_server, tmp_path / "gate")
        try:
            drill.kill_a_worker()
            drill.stop_redis()
            drill.flush_redis()
            drill.fill_the_disk()
            drill.kill_the_web_workers()
            drill.corrupt_the_model()
        finally:
            drill.traffic.stop.set()
            drill.traffic.join()

        assert {(status, body["basis"]) for status, body in drill.traffic.answers} == {(200, "personal")}
        assert {body["score"] for _, body in drill.traffic.answers} <= drill.published
        assert drill.traffic.dropped <= 1  # only a request in flight in a killed web worker
        assert team.api("GET", "/authors/x:ada").json()["posts"] == drill.posts
        assert {team.api("GET", f"/jobs/{job}").json()["state"] for job in drill.accepted} == {"done"}
