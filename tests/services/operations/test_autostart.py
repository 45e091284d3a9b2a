"""No real service manager runs here. systemd's own parser reads the unit, and a script stands in for systemctl."""

import os
import plistlib
import shlex
import subprocess
import sys
from xml.etree import ElementTree

import pytest
import requests
from tests.support.deployment import Deployment
from tests.support.programs import require, wait_for

from draftcast.errors import InvalidInputError
from draftcast.services.operations.autostart import launchd, systemd, task_scheduler
from draftcast.services.operations.autostart.saved import SavedStart, saved_file
from draftcast.services.operations.servers import announced, running_server

ODD = "O'Brien & <Zoë> 100%h $HOME 日本"
SYSTEMCTL = """#!/bin/sh
case $2 in
  enable) touch "$0.enabled" ;;
  disable) rm "$0.enabled" ;;
  is-enabled) test -e "$0.enabled" ;;
esac
"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere it would change the user's own autostart")


@pytest.fixture(autouse=True)
def systemctl(tmp_path, monkeypatch):
    (script := tmp_path / "systemctl").write_text(SYSTEMCTL)
    script.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / ODD))
    return script


def test_systemd_reads_back_every_word_of_the_command(tmp_path):
    word = f'/{ODD} "a\\b"'
    (file := tmp_path / systemd.UNIT).write_text(systemd.unit([word]))
    variables = os.environ | {"XDG_RUNTIME_DIR": str(tmp_path), "SYSTEMD_LOG_LEVEL": "debug"}
    verify = [require("systemd-analyze"), "--user", "verify", file]
    dump = subprocess.run(verify, env=variables, check=True, capture_output=True, encoding="utf-8").stdout
    (line,) = (line for line in dump.splitlines() if "Command Line: " in line)
    assert shlex.split(line)[-1].replace("\\$\\$", "$") == word  # it halves $$ only when it runs the command


def test_the_agent_and_the_task_keep_odd_paths():
    command = [f"C:\\{ODD}\\python.exe", "run", f"C:\\{ODD}\\autostart.json"]
    assert plistlib.loads(launchd.agent(command))["ProgramArguments"] == command
    task = ElementTree.fromstring(task_scheduler.task(command, "PC\\Zoë & Bo"))
    assert [each.text for each in task.find(".//{*}Exec")] == [f'"C:\\{ODD}\\pythonw.exe"', f'run "{command[2]}"']
    assert {each.text for each in task.iterfind(".//{*}UserId")} == {"PC\\Zoë & Bo"}
    with pytest.raises(InvalidInputError, match="for a variable"):
        task_scheduler.task(["C:\\%PATH%\\python.exe"], "Bo")


def test_without_a_service_manager_nothing_is_left_behind(draftcast, systemctl, tmp_path):
    systemctl.write_text("#!/bin/sh\necho Failed to connect to bus >&2; exit 1")
    assert "needs systemd" in draftcast("autostart", "on").stderr
    assert "draftcast serve" in draftcast("open").stderr
    assert not (tmp_path / ODD).exists()


def test_on_twice_keeps_the_port_and_hides_the_keys_and_off_twice_leaves_nothing(app, client, draftcast, monkeypatch):
    monkeypatch.setenv("DRAFTCAST_REWRITER_KEY", "hunter2")
    unit = systemd.Systemd().file
    assert "autostart on" not in client.get("/").text
    with announced(app.settings, 9123, "http://127.0.0.1:9123"):
        assert "autostart on" in client.get("/").text
        assert [draftcast("autostart", "on").exit_code for _ in range(2)] == [0, 0]
        assert "autostart on" not in client.get("/").text
    assert "is on, for port 9123" in draftcast("autostart", "status").stdout
    assert ("hunter2" in unit.read_text(), "hunter2" in saved_file().read_text()) == (False, True)
    assert saved_file().stat().st_mode & 0o077 == 0
    assert [draftcast("autostart", "off").exit_code for _ in range(2)] == [0, 0]
    assert (unit.exists(), saved_file().exists()) == (False, False)
    assert "is off" in draftcast("autostart", "status").stdout


def test_what_starts_at_login_takes_over_from_a_terminal_s_server(app, draftcast, tmp_path):
    with Deployment(tmp_path, home=tmp_path / "not this one", encoder="none") as server:
        SavedStart.of_this_process(server.port).write(saved_file())
        with announced(app.settings, 9123, "http://127.0.0.1:9123"):
            server.spawn("draftcast", "autostart", "run", saved_file())
            wait_for(lambda: "is waiting" in server.output())
        server.wait_until_ready()
        assert running_server(app.settings) == server.url
        assert "/sign-in/" not in server.output()
        link = draftcast("open", "--no-browser").stdout.split()[-1]
        assert requests.get(link, allow_redirects=False).headers["Location"] == "/"
    assert running_server(app.settings) is None
