"""`draftcast serve`, as an author runs it on a laptop."""

import os
import socket
import subprocess
from contextlib import suppress

import psutil
import requests
from tests.support.deployment import Deployment
from tests.support.programs import wait_for
from tests.support.stores import stored_author
from tests.support.strangers import GATE, install
from tests.support.timelines import STRONG, made_up_timeline

from draftcast.services.operations.servers import is_leaving, running_server
from draftcast.services.queue.training import enqueue_training

DRAFT = {"text": f"{STRONG} Unannounced.", "author": "x:ada"}


def plugin_names(server):
    with suppress(requests.ConnectionError):  # the restart may cut a request short
        return [each["name"] for each in server.api("GET", "/plugins").json()]
    return []


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def test_serve_trains_scores_takes_up_a_new_plugin_and_stops_whole(tmp_path):
    site, gate = tmp_path / "site", tmp_path / "gate"
    site.mkdir()
    with Deployment(tmp_path, worker_niceness=1) as server:
        server.add_site(site)
        link, browser = server.serve(), requests.Session()
        assert browser.get(link, allow_redirects=False).headers["Location"] == "/"
        assert browser.get(f"{server.url}/api/v1/me").json()["admin"]

        server.import_posts(made_up_timeline(count=60))
        server.train("x:ada")
        token = requests.post(f"{server.url}/api/v1/pair", json={"code": server.run("pair")}).json()["token"]
        assert server.api("POST", "/score", DRAFT, token).json()["basis"] == "personal"

        install(site, "gate_plugin", GATE)
        wait_for(lambda: "gate" in plugin_names(server))
        gate.touch()
        job = server.api("POST", "/authors/x:ada/train").json()["job"]
        wait_for(gate.with_suffix(".pid").exists)
        assert psutil.Process(int(gate.with_suffix(".pid").read_text())).nice() == min(os.nice(0) + 1, 19)

        (process,) = server.processes
        children = server.children(process)
        process.terminate()
        assert process.wait(60) == 0
        assert psutil.wait_procs(children, 30)[1] == []
        assert f"{job}  " in server.run("jobs", "list", "--state", "queued")

        log = server.run("logs")
        assert "Job 1 done" in log
        assert not [secret for secret in (token, "Unannounced", link.rpartition("/")[2]) if secret in log]


def test_serve_outlives_a_crashing_plugin_and_its_children_end_when_it_is_killed(tmp_path, app, draftcast):
    crashing = GATE.replace('gate = Path("gate")', "os._exit(1)")
    for name in ("x:ada", "x:bo", "x:cy"):
        enqueue_training(app, stored_author(app, name, 60))
    with Deployment(tmp_path, encoder="none") as server:
        server.add_site(install(tmp_path / "site", "gate_plugin", crashing))
        server.serve()
        (process,) = server.processes
        wait_for(lambda: process.poll() is not None or server.output().count("The job runner ended") == 3)
        assert requests.get(f"{server.url}/healthz").ok

        again = draftcast("serve", "--no-browser")
        assert "already running" in again.stderr
        assert requests.get(again.stdout.split()[-1], allow_redirects=False).headers["Location"] == "/"

        children = server.children(process)
        process.kill()
        process.wait()
        assert (running_server(app.settings), is_leaving(app.settings, server.port)) == (None, True)
        wait_for(lambda: not any(map(is_alive, children)), 30)
        socket.create_server(("127.0.0.1", server.port)).close()


def test_a_port_in_use_is_named(tmp_path):
    server = Deployment(tmp_path)
    with socket.create_server(("127.0.0.1", server.port)):
        command = ["draftcast", "serve", "--no-browser", "--port", str(server.port)]
        done = subprocess.run(command, env=server.env, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert "Choose another with --port" in done.stderr
