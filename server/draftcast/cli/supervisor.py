"""`draftcast serve`: keeps the web server and a job runner going, and runs the schedule beside them."""

import errno
import logging
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import IO, Any

import psutil

from draftcast.cli.watchdog import STOP_SECONDS, end
from draftcast.errors import UnavailableError
from draftcast.jobs.scheduler import run_scheduler
from draftcast.services.application import Application
from draftcast.services.operations.logs import start_logging
from draftcast.services.operations.plugins.states import installed_releases
from draftcast.services.operations.servers import announced, is_leaving
from draftcast.services.queue.enqueuing import reconcile
from draftcast.settings import Settings

log = logging.getLogger(__name__)

PYTHON = (sys.executable, "-P")  # -P keeps a folder in the working directory from standing in for a package
WATCH_SECONDS = 1
QUICK_DEATH_SECONDS, MOST_QUICK_DEATHS = 10, 3  # a child that keeps dying at once will not get better soon
REST_SECONDS = 10  # before such a child is tried again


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
    essential: bool = False  # nothing can be scored without it
    quick_deaths: int = 0
    due: float | None = None  # when to start it again, once it has ended

    def start(self, watchdog: IO[bytes]) -> None:
        self.process = psutil.Popen([*PYTHON, *self.arguments], stdin=subprocess.DEVNULL, **self.options)
        self.started_at, self.due = time.monotonic(), None
        with suppress(OSError):
            watchdog.write(b"%d\n" % self.process.pid)

    def revive(self, watchdog: IO[bytes]) -> None:
        if self.due is None and self.process.poll() is not None:
            self.due = time.monotonic() + self._rest()
            log.warning("The %s ended, and is started again", self.name)
        if self.due is not None and time.monotonic() >= self.due:
            self.start(watchdog)

    def _rest(self) -> float:
        quick = self.process.returncode > 0 and time.monotonic() - self.started_at < QUICK_DEATH_SECONDS
        self.quick_deaths = self.quick_deaths + 1 if quick else 0
        if self.quick_deaths < MOST_QUICK_DEATHS:
            return 0
        if self.essential:
            raise UnavailableError(f"The {self.name} cannot start. The lines above say why; try `draftcast doctor`.")
        return REST_SECONDS


def serve(app: Application, port: int, stop: threading.Event, on_start: Callable[[str], None]) -> None:
    """Until `stop` is set. `on_start` is given the server's address."""
    app.database.revision()  # a wrong setting ends the command here, with one message
    reconcile(app)
    with _listen(app.settings, port) as listener:
        host, port = listener.getsockname()[:2]
        host = "127.0.0.1" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        address = f"http://{host}:{port}"
        children = [_web_server(listener), Child("job runner", ["-m", "draftcast.cli", "worker"])]
        with announced(app.settings, port, address) as lock, _watchdog() as watchdog:
            releases = installed_releases()
            for child in children:
                child.start(watchdog)
            scheduler = threading.Thread(target=run_scheduler, args=[app, stop], daemon=True)
            try:
                scheduler.start()
                on_start(address)
                while not stop.wait(WATCH_SECONDS):
                    if releases != (releases := installed_releases()):
                        log.info("The installed plugins have changed, so the server restarts")
                        end([child.process for child in children])
                    for child in children:
                        child.revive(watchdog)
            finally:
                stop.set()
                lock.release()
                end([child.process for child in children])
                scheduler.join(STOP_SECONDS)


@contextmanager
def _watchdog() -> Iterator[IO[bytes]]:
    """Where to write each child's id."""
    command = [*PYTHON, "-m", "draftcast.cli.watchdog"]
    with subprocess.Popen(command, bufsize=0, stdin=subprocess.PIPE, start_new_session=True) as process:
        assert process.stdin is not None
        yield process.stdin


def _listen(settings: Settings, port: int) -> socket.socket:
    """This process holds the socket, so that a request waits out a restart of the web server."""
    host, family = settings.bind, socket.AF_INET6 if ":" in settings.bind else socket.AF_INET
    deadline = time.monotonic() + (STOP_SECONDS + 2 * WATCH_SECONDS if is_leaving(settings, port) else 0)
    while True:
        try:
            return socket.create_server((host, port), family=family, backlog=1024)
        except OSError as error:
            if error.errno != errno.EADDRINUSE or time.monotonic() >= deadline:
                problem = os.strerror(error.errno) if error.errno and error.errno > 0 else error
                message = f"Cannot listen on {host}:{port}: {problem}. Choose another with --port."
                raise UnavailableError(message) from error
        time.sleep(0.2)


def _web_server(listener: socket.socket) -> Child:
    if sys.platform == "win32":
        with listener:
            environment = os.environ | {"PORT": str(listener.getsockname()[1])}
        return Child("web server", ["-m", "draftcast.web"], {"env": environment}, essential=True)
    gunicorn = ["-m", "gunicorn", "--config", "python:draftcast.web.gunicorn_settings"]
    socket_options = {"pass_fds": [listener.fileno()]}
    return Child("web server", [*gunicorn, "--bind", f"fd://{listener.fileno()}"], socket_options, essential=True)
