"""`draftcast serve`: keeps the web server and a job runner going, and runs the schedule beside them."""

import logging
import os
import signal
import socket
import subprocess
import sys
import threading
import time
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import click

from draftcast.errors import UnavailableError
from draftcast.jobs.scheduler import run_scheduler
from draftcast.services.application import Application
from draftcast.services.operations.logs import start_logging
from draftcast.services.operations.plugins.states import installed_releases
from draftcast.services.people.roster import first_admin
from draftcast.services.people.sessions import sign_in_link
from draftcast.settings import DEFAULT_PORT

log = logging.getLogger(__name__)

WATCH_SECONDS = 1
STOP_SECONDS = 12  # for children to end by themselves
QUICK_DEATH_SECONDS, MOST_QUICK_DEATHS = 10, 3  # a child that keeps dying at once will not get better


def lasting_application() -> Application:
    """For a process that keeps running, and so keeps a log."""
    app = Application()
    start_logging(app.settings)
    return app


def stop_signal() -> threading.Event:
    """Set by SIGTERM, Ctrl+C or the terminal's closing."""
    stop = threading.Event()
    for name in ("SIGTERM", "SIGINT", "SIGHUP"):
        if hasattr(signal, name) and (name != "SIGHUP" or signal.getsignal(signal.SIGHUP) != signal.SIG_IGN):
            signal.signal(getattr(signal, name), lambda *_: stop.set())
    return stop


@dataclass
class Child:
    name: str
    arguments: Sequence[str]  # Python's
    options: dict[str, Any] = field(default_factory=dict)
    quick_deaths: int = 0

    def start(self) -> None:
        # -P keeps a folder in the working directory from standing in for a package.
        self.process = subprocess.Popen(
            [sys.executable, "-P", *self.arguments], stdin=subprocess.DEVNULL, **self.options
        )
        self.started_at = time.monotonic()

    def revive(self) -> None:
        if self.process.poll() is None:
            return
        quick = self.process.returncode > 0 and time.monotonic() - self.started_at < QUICK_DEATH_SECONDS
        self.quick_deaths = self.quick_deaths + 1 if quick else 0
        if self.quick_deaths >= MOST_QUICK_DEATHS:
            raise UnavailableError(f"The {self.name} cannot start. The lines above say why; try `draftcast doctor`.")
        log.warning("The %s ended, and is started again", self.name)
        self.start()


def serve(port: int | None, open_browser: bool) -> None:
    app, stop = lasting_application(), stop_signal()
    listener = _listen(app.settings.bind, DEFAULT_PORT if port is None else port)
    host, port = listener.getsockname()[:2]
    host = "127.0.0.1" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    link = sign_in_link(app, first_admin(app).id, f"http://{host}:{port}")
    children = [_web_server(listener), Child("job runner", ["-m", "draftcast.cli", "worker"])]
    releases = installed_releases()
    for child in children:
        child.start()
    scheduler = threading.Thread(target=run_scheduler, args=[app, stop], daemon=True)
    try:
        scheduler.start()
        click.echo(f"Draftcast is at http://{host}:{port}. Sign in with this link, which works once:\n{link}")
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        while not stop.wait(WATCH_SECONDS):
            if releases != (releases := installed_releases()):
                log.info("The installed plugins have changed, so the server restarts")
                _stop(children)
            for child in children:
                child.revive()
    finally:
        stop.set()
        _stop(children)
        scheduler.join(STOP_SECONDS)


def _listen(host: str, port: int) -> socket.socket:
    """This process holds the socket, so that a request waits out a restart of the web server."""
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=1024
        )
    except OSError as error:
        problem = os.strerror(error.errno) if error.errno and error.errno > 0 else error
        raise UnavailableError(f"Cannot listen on {host}:{port}: {problem}. Choose another with --port.") from error


def _web_server(listener: socket.socket) -> Child:
    if sys.platform == "win32":
        with listener:
            return Child(
                "web server", ["-m", "draftcast.web"], {"env": os.environ | {"PORT": str(listener.getsockname()[1])}}
            )
    gunicorn = ["-m", "gunicorn", "--config", "python:draftcast.web.gunicorn_settings"]
    return Child("web server", [*gunicorn, "--bind", f"fd://{listener.fileno()}"], {"pass_fds": [listener.fileno()]})


def _stop(children: Sequence[Child]) -> None:
    deadline = time.monotonic() + STOP_SECONDS
    for child in children:
        child.process.terminate()
    for child in children:
        with suppress(subprocess.TimeoutExpired):
            child.process.wait(max(deadline - time.monotonic(), 0))
        child.process.kill()
        child.process.wait()
