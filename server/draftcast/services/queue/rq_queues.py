"""The jobs as RQ sees them: a queue for each priority, and an RQ job for each attempt at a row."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import NamedTuple

import rq
import sqlalchemy as sa
from redis import Redis, RedisError
from rq.exceptions import DuplicateJobError, NoSuchJobError
from rq.job import JobStatus
from rq.serializers import JSONSerializer

from draftcast.errors import InvalidInputError
from draftcast.services.application import Application
from draftcast.store.jobs import (
    CANCELLED,
    KEPT,
    Job,
    Priority,
    Standing,
    cancel_jobs,
    claimable,
    find_job,
    jobs,
    standings,
)

log = logging.getLogger(__name__)

PERFORM = "draftcast.jobs.rq_worker.perform"
REQUEST_SECONDS = 2  # how long a request waits for Redis before leaving the rest to the scheduler
TIMEOUT_MARGIN_SECONDS = 30  # so that a job's lease stops it first, with a clearer message
RESULT_SECONDS = 24 * 3600


class Attempt(NamedTuple):
    job_id: int
    number: int

    def __str__(self) -> str:
        return f"job-{self.job_id}-attempt-{self.number}"

    @classmethod
    def next_of(cls, job: Standing) -> "Attempt":
        return cls(job.id, job.attempts + 1)

    @classmethod
    def named(cls, rq_id: str) -> "Attempt":
        _, job_id, _, number = rq_id.split("-")
        return cls(int(job_id), int(number))


@cache
def connect(redis_url: str, timeout: float | None = None) -> Redis:
    try:
        return Redis.from_url(redis_url, socket_timeout=timeout, socket_connect_timeout=REQUEST_SECONDS)
    except ValueError:
        raise InvalidInputError("DRAFTCAST_REDIS_URL must look like redis://host:6379/0.") from None


def queue_of(priority: Priority, redis: Redis) -> rq.Queue:
    return rq.Queue(f"draftcast-{priority.name.lower()}", connection=redis, serializer=JSONSerializer)


class RqQueues:
    def __init__(self, app: Application) -> None:
        self.app, self.redis = app, connect(app.settings.redis_url or "", REQUEST_SECONDS)
        self.queues = {priority.value: queue_of(priority, self.redis) for priority in Priority}

    @classmethod
    @contextmanager
    def if_reachable(cls, app: Application) -> Iterator["RqQueues"]:
        try:
            yield cls(app)
        except RedisError as error:
            log.warning("Redis cannot be reached, so jobs wait in the database until it is back: %s", error)

    def offer(self, *which: sa.ColumnElement[bool]) -> None:
        """Put each job that could start in the queue of its priority, unless it is there."""
        with self.app.database.read() as connection:
            ready = claimable(connection, *which)
        for job in self._not_waiting(ready):
            self._place(Attempt.next_of(job))

    def withdraw(self, job: Job) -> None:
        """Take one job out of whichever queue it waits in."""
        name = str(Attempt(job.id, job.attempts + 1))
        if any(queue.remove(name) for queue in self.queues.values()):
            self._delete(name)

    def withdraw_unwanted(self) -> None:
        """Remove what was cancelled, deleted with its account or done without RQ, and attempts since replaced."""
        for queue in self.queues.values():
            waiting, failed = queue.get_job_ids(), queue.failed_job_registry.get_job_ids(cleanup=False)
            ended = [*failed, *queue.finished_job_registry.get_job_ids(cleanup=False)]
            attempts = {name: Attempt.named(name) for name in (*waiting, *ended) if name.startswith("job-")}
            with self.app.database.read() as connection:
                rows = standings(connection, [attempt.job_id for attempt in attempts.values()])
            for name, attempt in attempts.items():
                row = rows.get(attempt.job_id)
                done = row is not None and row.state == "done" and name in waiting and queue.remove(name)
                if row is None or done or row.error == CANCELLED or attempt.number < row.attempts:
                    self._delete(name)

    def _not_waiting(self, ready: list[Standing]) -> list[Standing]:
        """Reading a long queue whole pays only for more than one job."""
        named = {str(Attempt.next_of(job)): job for job in ready}
        if len(ready) <= 1:
            return [job for name, job in named.items() if self.queues[job.priority].get_job_position(name) is None]
        waiting = {priority: set(queue.get_job_ids()) for priority, queue in self.queues.items()}
        return [job for name, job in named.items() if name not in waiting[job.priority]]

    def _place(self, attempt: Attempt) -> None:
        known = self._fetch(str(attempt))  # before the row, which may start and end meanwhile
        with self.app.database.read() as connection:
            job = find_job(connection, attempt.job_id)
        if job is None or (job.state, job.attempts + 1) != ("queued", attempt.number):
            return
        if known is None or self._make_room(known, job):
            with suppress(DuplicateJobError):  # another process was quicker
                self.queues[job.priority].enqueue_call(
                    PERFORM,
                    args=tuple(attempt),
                    job_id=str(attempt),
                    unique=True,
                    description=job.description,
                    timeout=60 * self.app.settings.job_minutes + TIMEOUT_MARGIN_SECONDS,
                    result_ttl=RESULT_SECONDS,
                    failure_ttl=int(KEPT.total_seconds()),
                )

    def _make_room(self, known: rq.job.Job, job: Job) -> bool:
        """Whether to replace what RQ knows of a job that is not in its queue. It may be on its way to a worker."""
        status = known.get_status(refresh=False)
        if status == JobStatus.CANCELED:  # with RQ's own tools
            with self.app.database.write() as connection:
                cancel_jobs(connection, (jobs.c.id == job.id) & (jobs.c.state == "queued"))
            return False
        if status in (JobStatus.QUEUED, JobStatus.STARTED) and not self._take_back(known, job):
            return False
        known.delete()
        return True

    def _take_back(self, known: rq.job.Job, job: Job) -> bool:
        """From a slower queue, or from a worker that took it a lease ago and never claimed its row."""
        others = (queue for priority, queue in self.queues.items() if priority != job.priority)
        if any(queue.remove(known) for queue in others if queue.name == known.origin):
            return True
        missed = f"draftcast:missed:{known.id}"
        self.redis.set(missed, time.time(), nx=True, ex=10 * self.app.settings.lease_seconds)
        overdue = time.time() - float(self.redis.get(missed) or time.time()) > self.app.settings.lease_seconds
        return overdue and bool(self.redis.delete(missed))

    def _fetch(self, name: str) -> rq.job.Job | None:
        with suppress(NoSuchJobError):
            return rq.job.Job.fetch(name, self.redis, JSONSerializer)
        return None

    def _delete(self, name: str) -> None:
        if known := self._fetch(name):
            known.delete()
