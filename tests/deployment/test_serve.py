"""`draftcast serve`, as an author runs it on a laptop."""

import os
import socket
import subprocess
from contextlib import suppress

import psutil
import requests
from tests.support.deployment import Deployment
from tests.support.programs import wait_for
from tests.support.strangers import GATE, install
from tests.support.timelines import STRONG, made_up_timeline

DRAFT = {"text": f"{STRONG} Unannounced.", "author": "x:ada"}


def plugin_names(server):
    with suppress(requests.ConnectionError):  # the restart may cut a request short
        return [each["name"] for each in server.api("GET", "/plugins").json()]
    return []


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


def test_a_port_in_use_is_named(tmp_path):
    server = Deployment(tmp_path)
    with socket.create_server(("127.0.0.1", server.port)):
        command = ["draftcast", "serve", "--no-browser", "--port", str(server.port)]
        done = subprocess.run(command, env=server.env, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert "Choose another with --port" in done.stderr
