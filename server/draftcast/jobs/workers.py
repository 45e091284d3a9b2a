"""The two ways to run jobs: an RQ worker where Redis is set, else a process that watches the database."""

import importlib
import logging
import os
import sys
import threading
import time
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress

from draftcast.errors import UnavailableError
from draftcast.jobs.kind import job_kinds
from draftcast.jobs.running import process_name, run_next_job
from draftcast.jobs.signals import stop_on_signals
from draftcast.services.application import Application
from draftcast.store.jobs import Priority, jobs
from draftcast.store.state import HEARTBEAT_SECONDS, delete_processes, mark_alive, processes

log = logging.getLogger(__name__)

RQ_RUNS_HERE = sys.platform != "win32"  # its workers need wait4 and process groups; the database has every job too
POLL_SECONDS = 0.2
RETRY_SECONDS = 2  # after the database or Redis has failed
# Imported before the fork, so that a job starts at once. Plugins are not, so that each job finds those installed now.
PRELOADED = ("onnxruntime", "scipy.linalg", "scipy.sparse", "tokenizers")


def work(app: Application, priorities: Collection[Priority] = tuple(Priority)) -> None:
    """Until SIGTERM or Ctrl+C, which put a running job back in the queue."""
    # One priority for every job, since any may hold SQLite's lock, or the worker that an urgent job is waiting for.
    if hasattr(os, "nice"):
        os.nice(min(app.settings.worker_niceness, 19))
    stop_on_signals()
    with suppress(KeyboardInterrupt):
        if app.settings.redis_url and RQ_RUNS_HERE:
            _work_for_rq(app, app.settings.redis_url, priorities)
        else:
            _work_locally(app, priorities)


def beat(app: Application, role: str) -> None:
    """Tell the admin's view that this process is alive."""
    with suppress(UnavailableError), app.database.write() as connection:
        mark_alive(connection, process_name(), role)


@contextmanager
def listed(app: Application, role: str) -> Iterator[None]:
    beat(app, role)
    try:
        yield
    finally:
        with suppress(UnavailableError), app.database.write() as connection:
            delete_processes(connection, processes.c.name == process_name())


def _work_locally(app: Application, priorities: Collection[Priority]) -> None:
    def keep_beating() -> None:
        while not ended.wait(HEARTBEAT_SECONDS):
            beat(app, "worker")

    ended = threading.Event()
    threading.Thread(target=keep_beating, daemon=True).start()
    with listed(app, "worker"), ExitStack() as leaving:
        leaving.callback(ended.set)
        while True:
            try:
                if not run_next_job(app, jobs.c.priority.in_([each.value for each in priorities])):
                    time.sleep(POLL_SECONDS)
            except UnavailableError as error:
                log.warning("%s", error)
                time.sleep(RETRY_SECONDS)


def _work_for_rq(app: Application, redis_url: str, priorities: Collection[Priority]) -> None:
    from redis import RedisError

    from draftcast.jobs.rq_worker import WORKER_CLASS, WORKER_VARIABLE
    from draftcast.services.queue.rq_queues import connect, queue_of

    job_kinds()
    for module in PRELOADED:
        importlib.import_module(module)
    queues = [queue_of(priority, connect(redis_url)) for priority in sorted(set(priorities))]
    os.environ[WORKER_VARIABLE] = process_name()
    with listed(app, "worker"):
        while True:  # RQ's own loop ends on many of Redis's failures
            try:
                WORKER_CLASS.serve(queues, lambda: beat(app, "worker"))
            except RedisError as error:
                log.warning("Redis cannot be reached: %s", error)
            stop_on_signals()  # RQ has put its own handlers in
            beat(app, "worker")
            time.sleep(RETRY_SECONDS)
