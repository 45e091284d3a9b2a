"""Recovers lost jobs, tidies up, and takes each kind's periodic step. Several schedulers may run at once."""

import logging
import threading
from collections.abc import Callable
from datetime import timedelta

from draftcast.errors import DraftcastError
from draftcast.jobs.kind import job_kinds
from draftcast.jobs.workers import beat, listed
from draftcast.services.application import Application
from draftcast.services.queue.enqueuing import reconcile
from draftcast.store.credentials import credentials, delete_credentials
from draftcast.store.database import now
from draftcast.store.jobs import prune_jobs, release_lost_jobs
from draftcast.store.state import SILENCE, delete_processes, processes, take_turn
from draftcast.store.uploads import forget_spent_uploads

log = logging.getLogger(__name__)

TICK_SECONDS = 2


def run_scheduler(app: Application, stop: threading.Event) -> None:
    with listed(app, "scheduler"):
        while not stop.is_set():
            beat(app, "scheduler")
            tick(app)
            stop.wait(TICK_SECONDS)


def tick(app: Application) -> None:
    _step(app, "recovery", recover_jobs)
    _step(app, "tidying", _tidy, timedelta(hours=1))
    for kind in job_kinds().values():
        if kind.periodic:
            _step(app, kind.name, kind.periodic, kind.every)


def recover_jobs(app: Application) -> None:
    with app.database.write() as connection:
        release_lost_jobs(connection)
    forget_spent_uploads(app.database)
    reconcile(app)


def _tidy(app: Application) -> None:
    with app.database.write() as connection:
        prune_jobs(connection)
        delete_credentials(connection, credentials.c.expires_at < now())
        delete_processes(connection, processes.c.seen_at < now() - SILENCE)


def _step(app: Application, name: str, step: Callable[[Application], None], every: timedelta | None = None) -> None:
    """One step's failure stops no other."""
    try:
        if every is not None:
            with app.database.write() as connection:
                if not take_turn(connection, f"step {name}", every):
                    return
        step(app)
    except DraftcastError as error:
        log.warning("The scheduler's %s step failed: %s", name, error)
    except Exception:
        log.exception("The scheduler's %s step failed", name)
