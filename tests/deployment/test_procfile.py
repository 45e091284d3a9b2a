"""The Procfile under honcho: two web processes and two RQ workers, which share PostgreSQL and Redis but no folder."""

import socket
from contextlib import suppress

import requests
from tests.support.deployment import PROCFILE, Deployment
from tests.support.programs import free_port, wait_for
from tests.support.strangers import GATE, install
from tests.support.timelines import STRONG, made_up_timeline

DRAFT = {"text": STRONG, "author": "x:ada", "created_at": "2024-06-01T12:00:00Z"}


def two_free_ports():
    """Honcho gives its second web process the next port."""
    while True:
        port = free_port()
        with suppress(OSError), socket.create_server(("127.0.0.1", port + 1)):
            return port


def test_the_procfile_runs_on_machines_that_share_no_folder(tmp_path, postgres_url, redis_url):
    gate, homes = tmp_path / "gate", tmp_path / "homes"
    procfile = tmp_path / "Procfile"
    # Each process gets a data folder named after it, as if on a machine of its own.
    procfile.write_text(PROCFILE.read_text().replace(": ", f": DRAFTCAST_HOME={homes}/$HONCHO_PROCESS_NAME exec "))
    with Deployment(tmp_path, database_url=postgres_url, redis_url=redis_url) as team:
        team.add_site(install(tmp_path / "site", "gate_plugin", GATE))
        assert team.spawn("honcho", "start", "release").wait(120) == 0
        port = two_free_ports()
        team.url, other = f"http://127.0.0.1:{port}", f"http://127.0.0.1:{port + 1}"
        team.spawn("honcho", "start", "-c", "web=2,worker=2", "web", "worker", "scheduler", PORT=str(port))
        team.import_posts(made_up_timeline("x:ada", 60) + made_up_timeline("x:bo", 60))
        team.wait_until_ready()
        team.wait_until_ready(other)
        assert {team.api("POST", "/score", DRAFT, url=url).json()["basis"] for url in (team.url, other)} == {"pooled"}

        gate.touch()
        jobs = team.api("POST", "/train", {"which": "all"}, url=other).json()["jobs"]
        running = [team.wait_for_job(job, "running") for job in jobs]
        alive = team.api("GET", "/queue").json()["processes"]
        assert {job["worker"] for job in running} == {each["name"] for each in alive if each["role"] == "worker"}
        assert len({job["worker"] for job in running}) == 2
        gate.unlink()
        assert [team.wait_for_job(job)["state"] for job in jobs] == ["done", "done"]

        first, second = (team.api("POST", "/score", DRAFT, url=url).json() for url in (team.url, other))
        assert (first["basis"], first["score"]) == ("personal", second["score"])
        wait_for(lambda: len(list(homes.iterdir())) == 5)
        assert {file.name for file in homes.glob("*/*")} == {"draftcast.log"}
        assert requests.get(f"{other}/api/v1/me").status_code == 401
