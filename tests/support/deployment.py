"""Draftcast as its users run it: real processes, driven by its commands and over HTTP."""

import os
import subprocess
import sys
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import psutil
import requests
from tests.support.programs import free_port, stop, wait_for
from tests.support.timelines import write_jsonl

PROCFILE = Path(__file__).parents[2] / "Procfile"


class Deployment:
    """Use it in a `with`. Keywords are settings: `redis_url=...` sets DRAFTCAST_REDIS_URL."""

    def __init__(self, folder, **settings):
        self.folder, self.port = Path(folder), free_port()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.url = f"http://127.0.0.1:{self.port}"
        self.processes = []
        # A worker that yielded the CPU would starve beside the other tests.
        settings = {"home": self.folder / "home", "web_workers": 1, "worker_niceness": 0} | settings
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("DRAFTCAST_")}
        self.env |= {f"DRAFTCAST_{name.upper()}": str(value) for name, value in settings.items() if value is not None}
        self.env |= {"PORT": str(self.port), "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        descendants = [child for process in self.processes for child in self.children(process)]
        for process in self.processes:
            process.terminate()
        for process in self.processes:
            stop(process)
        for child in descendants:
            with suppress(psutil.NoSuchProcess):
                child.kill()
        print(self.output())  # pytest shows it when the test fails

    def run(self, *words, check=True):
        """A `draftcast` command's standard output."""
        done = subprocess.run(
            ["draftcast", *map(str, words)], env=self.env, cwd=self.folder, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0 or not check, done.stderr
        return done.stdout.strip()

    def add_site(self, folder):
        """Processes started from now on find the packages in this folder."""
        self.env["PYTHONPATH"] = os.pathsep.join(filter(None, [str(folder), self.env.get("PYTHONPATH")]))

    def import_posts(self, records):
        return self.run("import", write_jsonl(self.folder / "history.jsonl", records))

    def spawn(self, *command, **variables):
        with (self.folder / "output.log").open("ab") as log:
            process = subprocess.Popen(command, env=self.env | variables, cwd=self.folder, stdout=log, stderr=log)
        self.processes.append(process)
        return process

    def start(self, *names):
        """Processes by their names in the Procfile: web, worker, scheduler."""
        lines = dict(line.split(": ", 1) for line in PROCFILE.read_text().splitlines())
        started = [self.spawn(*lines[name].split()) for name in names]
        if "web" in names:
            self.wait_until_ready()
        return started

    def serve(self):
        """`draftcast serve`. Returns the admin's sign-in link."""
        self.spawn("draftcast", "serve", "--no-browser", "--port", str(self.port))
        self.wait_until_ready()
        return [line for line in self.output().splitlines() if line.startswith(f"{self.url}/sign-in/")][-1]

    def wait_until_ready(self, url=None):
        def ready():
            assert self.processes[-1].poll() is None, "The server has ended"
            with suppress(requests.RequestException):
                return requests.get(f"{url or self.url}/healthz", timeout=10).ok

        wait_for(ready, what="the web server")

    def output(self):
        log = self.folder / "output.log"
        return log.read_text(errors="replace") if log.exists() else ""

    @staticmethod
    def children(process):
        with suppress(psutil.NoSuchProcess):
            return psutil.Process(process.pid).children(recursive=True)
        return []

    @cached_property
    def admin_token(self):
        return self.run("token", "create", "--admin")

    def api(self, method, path, body=None, token=None, url=None):
        """A request under /api/v1, by default as an admin."""
        headers = {"Authorization": f"Bearer {token or self.admin_token}"}
        return requests.request(method, f"{url or self.url}/api/v1{path}", json=body, headers=headers, timeout=60)

    def wait_for_job(self, job_id, *states):
        """The job, once it has ended or is in one of `states`."""

        def reached():
            job = self.api("GET", f"/jobs/{job_id}").json()
            return job.get("state") in ("done", "failed", *states) and job

        return wait_for(reached, what=f"job {job_id}")

    def train(self, author):
        """Through the queue."""
        job = self.wait_for_job(self.api("POST", f"/authors/{author}/train").json()["job"])
        assert job["state"] == "done", job
        return job
