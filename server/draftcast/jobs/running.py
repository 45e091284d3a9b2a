"""Runs one job under a lease. Both the local runner and RQ's workers come here."""

import logging
import os
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

import sqlalchemy as sa

from draftcast.disk import lack_of_room
from draftcast.errors import DraftcastError, UnavailableError
from draftcast.jobs.kind import Postponed, job_kinds
from draftcast.services.application import Application
from draftcast.store.database import now
from draftcast.store.jobs import (
    Job,
    Priority,
    claim_next,
    claimable,
    fail_jobs,
    held,
    jobs,
    postpone_job,
    release_jobs,
    update_jobs,
)
from draftcast.store.uploads import forget_spent_uploads

log = logging.getLogger(__name__)

BEAT_SECONDS = 0.5  # between writes of a job's progress
GRACE_SECONDS = 20  # for a job that has lost its lease to stop by itself
TURN_SECONDS = 3  # for each attempt so far, so that a job that keeps making way still gets done


class LeaseLost(BaseException):
    """Not an `Exception`, so that no guard around a plugin or a download takes it for their failure."""


def process_name() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"


def run_next_job(app: Application, *which: sa.ColumnElement[bool], worker: str | None = None) -> bool:
    """Whether there was such a job to run."""
    with app.database.read() as connection:
        if not claimable(connection, *which, limit=1):
            return False
    with app.database.write() as connection:
        job = claim_next(connection, worker or process_name(), timedelta(seconds=app.settings.lease_seconds), *which)
    if job is None:
        return False
    log.info("Job %d (%s) started", job.id, job.kind)
    try:
        with _Lease(app, job).kept() as lease:
            result = job_kinds()[job.kind].run(app, job, lease)
    except LeaseLost:
        log.info("Job %d was cancelled, or given to another worker", job.id)
    except Postponed as postponed:
        with app.database.write() as connection:
            if not postpone_job(connection, job, postponed.payload):
                _finish(connection, job, postponed.result)
        log.info("Job %d made way for an urgent one", job.id)
    except (KeyboardInterrupt, SystemExit):
        with app.database.write() as connection:
            release_jobs(connection, held(job))
        raise
    except Exception as error:
        _fail(app, job, error)
    else:
        with app.database.write() as connection:
            _finish(connection, job, result)
        log.info("Job %d done", job.id)
    forget_spent_uploads(app.database)
    return True


def _finish(connection: sa.Connection, job: Job, result: dict[str, Any]) -> None:
    update_jobs(connection, held(job), state="done", result=result, progress=None, finished_at=now())


def _fail(app: Application, job: Job, error: Exception) -> None:
    """If even this write fails, the lease runs out and the job is tried again."""
    if isinstance(error, DraftcastError):
        code, message = error.code, str(error)
    elif no_room := lack_of_room(error):
        code, message = UnavailableError.code, no_room
    else:
        code, message = "internal", f"{type(error).__name__}: {error}. The worker's log has the details."
    log.warning("Job %d failed: %s", job.id, code, exc_info=error if code in ("internal", "plugin_failed") else None)
    printable = message.replace("\0", "").encode(errors="replace").decode()
    with app.database.write() as connection:
        if isinstance(error, DraftcastError) and error.question:
            update_jobs(connection, held(job), result={"question": error.question})
        fail_jobs(connection, held(job), code, printable, getattr(error, "plugin", None))


class _Lease:
    """A thread renews it and writes the progress, so that the job's own code never waits on either."""

    def __init__(self, app: Application, job: Job) -> None:
        self.app, self.job = app, job
        self.progress: dict[str, Any] | None = None
        self.lost, self.ended = threading.Event(), threading.Event()
        self.turn_ends = time.monotonic() + TURN_SECONDS * job.attempts

    def report(self, activity: str, done: int, total: int) -> None:
        if self.lost.is_set():
            raise LeaseLost
        self.progress = {"activity": activity, "done": int(done), "total": int(total)}

    def confirm(self, connection: sa.Connection) -> None:
        if not self._renew(connection):
            raise LeaseLost

    def is_in_the_way(self) -> bool:
        if self.lost.is_set():
            raise LeaseLost
        if time.monotonic() < self.turn_ends:
            return False
        with self.app.database.read() as connection:
            return bool(claimable(connection, jobs.c.priority == Priority.URGENT.value, limit=1))

    @contextmanager
    def kept(self) -> Iterator["_Lease"]:
        keeper = threading.Thread(target=self._keep, daemon=True)
        keeper.start()
        try:
            yield self
        finally:
            self.ended.set()
            keeper.join()

    def _renew(self, connection: sa.Connection) -> bool:
        until = now() + timedelta(seconds=self.app.settings.lease_seconds)
        return bool(update_jobs(connection, held(self.job), lease_until=until, progress=self.progress))

    def _keep(self) -> None:
        minutes = self.app.settings.job_minutes
        deadline = time.monotonic() + 60 * minutes
        while not self.lost.is_set() and not self.ended.wait(BEAT_SECONDS):
            with suppress(UnavailableError), self.app.database.write() as connection:
                if time.monotonic() > deadline:
                    too_long = f"It ran for over {minutes} minutes. DRAFTCAST_JOB_MINUTES allows it longer."
                    fail_jobs(connection, held(self.job), "timed_out", too_long)
                if not self._renew(connection):
                    self.lost.set()
        if not self.ended.wait(GRACE_SECONDS):
            log.warning("Job %d did not stop when told to, so its process ends", self.job.id)
            os._exit(1)
