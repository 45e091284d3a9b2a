"""What RQ calls for each job, and the worker that calls it."""

import logging
import os
import signal
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from types import FrameType
from typing import Any

import rq
from rq.job import Job
from rq.serializers import JSONSerializer

from draftcast.jobs.running import run_next_job
from draftcast.jobs.signals import stop_on_signals
from draftcast.services.application import Application
from draftcast.services.people.access import OWNER
from draftcast.services.queue.enqueuing import dispatch
from draftcast.services.queue.managing import retry_job
from draftcast.store.jobs import CANCELLED, find_job, jobs
from draftcast.store.state import HEARTBEAT_SECONDS

log = logging.getLogger(__name__)

WORKER_VARIABLE = "_DRAFTCAST_WORKER"  # tells a job's process which worker started it
MAINTENANCE_SECONDS = 30  # between RQ's looks for jobs whose worker died; its default is ten minutes


class JobFailedError(Exception):
    """What RQ's failed registry shows."""


def perform(job_id: int, attempt: int) -> str | None:
    """Runs in a process of its own. Returns the job's summary, or None if it was cancelled or put back in the queue."""
    stop_on_signals()
    with closing(Application()) as app, suppress(KeyboardInterrupt):
        this = (jobs.c.id == job_id) & (jobs.c.attempts == attempt - 1)
        ran = run_next_job(app, this, worker=os.environ.get(WORKER_VARIABLE))
        with app.database.read() as connection:
            job = find_job(connection, job_id)
        if job is None or job.attempts != attempt or job.error == CANCELLED:
            return None
        dispatch(app, jobs.c.key == job.key)  # the same work, asked for while this ran
        if job.state == "failed" and not ran:  # an admin requeued it with RQ's own tools
            return f"Retried as job {retry_job(app, OWNER, job_id)}."
        if job.state == "failed":
            raise JobFailedError(job.message)
        if job.state == "done":
            return str((job.result or {}).get("summary", "Done."))
    return None


class LeasingWorker(rq.Worker):
    max_connection_wait_time = 5.0  # seconds between tries while Redis is down; RQ's default is a minute
    on_heartbeat: Callable[[], None] | None = None
    stopping = False

    @classmethod
    def serve(cls, queues: list[rq.Queue], on_heartbeat: Callable[[], None]) -> None:
        """Returns when RQ gives up on Redis. Raises KeyboardInterrupt when told to stop."""
        worker = cls(
            queues,
            connection=queues[0].connection,
            serializer=JSONSerializer,
            worker_ttl=HEARTBEAT_SECONDS + 15,  # RQ waits for a job 15 seconds less than this
            job_monitoring_interval=HEARTBEAT_SECONDS,
            maintenance_interval=MAINTENANCE_SECONDS,
        )
        worker.on_heartbeat = on_heartbeat
        try:
            worker.work(logging_level="WARNING")
        finally:
            if worker.stopping:
                raise KeyboardInterrupt
            if worker.horse_pid:  # Redis failed mid-job, which the job itself does not mind
                worker.wait_for_horse()

    def heartbeat(self, *arguments: Any, **options: Any) -> None:
        if self.on_heartbeat and not self.is_horse:
            self.on_heartbeat()
        super().heartbeat(*arguments, **options)

    def handle_job_success(self, job: Job, *arguments: Any, **options: Any) -> None:
        """A job that was cancelled or put back neither succeeded nor failed, so RQ forgets it."""
        if job._result is not None:
            super().handle_job_success(job, *arguments, **options)
            return
        with self.connection.pipeline() as pipeline:
            self.cleanup_execution(job, pipeline, options.get("execution"))
            job.delete(pipeline)
            pipeline.execute()

    def handle_exception(self, job: Job, *exc_info: Any) -> None:
        """RQ would log the error's message, which may quote a post."""
        if not isinstance(exc_info[1], JobFailedError):
            log.warning("RQ's %s could not be run", job.id, exc_info=exc_info[1])

    def request_stop(self, signum: int, frame: FrameType | None) -> None:
        """RQ would let the job finish, which may take minutes. Here it goes back to the queue."""
        if self.stopping:
            return
        self.stopping = True
        if self.horse_pid:
            with suppress(ProcessLookupError):
                os.kill(self.horse_pid, signal.SIGTERM)
            self.wait_for_horse()
        raise SystemExit


class SpawningWorker(LeasingWorker, rq.SpawnWorker):
    """For systems where a fork is unsafe."""


WORKER_CLASS = LeasingWorker if sys.platform == "linux" else SpawningWorker
