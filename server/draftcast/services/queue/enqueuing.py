"""Asking for work. A job is a row in SQL; Redis, where set, only wakes the workers."""

import hashlib
import json
import logging
from enum import IntEnum
from functools import cache
from typing import TYPE_CHECKING, Any

from draftcast.errors import InvalidInputError
from draftcast.services.application import Application
from draftcast.store.jobs import add_job, count_claimable

if TYPE_CHECKING:
    import rq
    from redis import Redis

log = logging.getLogger(__name__)

QUEUE_NAME = "draftcast"
MOST_TICKETS = 100  # in Redis at once; each finished job tops them up
REDIS_SECONDS = 2  # how long a request waits for Redis before leaving the rest to the scheduler


class Priority(IntEnum):
    WAITING = 0  # someone is watching: an import, a first model
    ASKED = 1
    BULK = 2


def enqueue(
    app: Application,
    kind: str,
    *,
    author_id: int | None = None,
    payload: dict[str, Any] | None = None,
    priority: Priority = Priority.ASKED,
    person_id: int | None = None,
    key: str | None = None,
    stamp: str | None = None,
    wake: bool = True,
) -> int:
    """The job's id.

    Asking again for the same work joins the job that waits. `key` names the work, by default after the kind, author
    and payload. `stamp` names the state of its input, so that a request which would change nothing joins a running job.
    """
    with app.database.write() as connection:
        job_id = add_job(
            connection,
            kind=kind,
            key=key or _key(kind, author_id, payload),
            author_id=author_id,
            person_id=person_id,
            payload=payload or {},
            priority=int(priority),
            stamp=stamp,
        )
    if wake:
        wake_workers(app)
    return job_id


def _key(kind: str, author_id: int | None, payload: dict[str, Any] | None) -> str:
    digest = hashlib.sha256(json.dumps(payload or {}, sort_keys=True).encode()).hexdigest()[:16]
    return f"{kind} {author_id} {digest}"


def wake_workers(app: Application) -> None:
    """Keep a ticket in Redis for each job that could start. A ticket says only "run the next job"."""
    if app.settings.redis_url is None:
        return
    from redis import RedisError

    with app.database.read() as connection:
        wanted = min(count_claimable(connection), MOST_TICKETS)
    queue = ticket_queue(app.settings.redis_url, REDIS_SECONDS)
    try:
        for _ in range(wanted - queue.count if wanted else 0):
            queue.enqueue("draftcast.jobs.workers.redeem_ticket", job_timeout=-1, result_ttl=0, failure_ttl=3600)
    except RedisError as error:
        log.warning("Redis cannot be reached, so jobs wait in the database until it is back: %s", error)


@cache
def ticket_queue(redis_url: str, timeout: float | None = None) -> "rq.Queue":
    import rq
    from rq.serializers import JSONSerializer

    return rq.Queue(QUEUE_NAME, connection=_connect(redis_url, timeout), serializer=JSONSerializer)


def _connect(redis_url: str, timeout: float | None) -> "Redis":
    from redis import Redis

    try:
        return Redis.from_url(redis_url, socket_timeout=timeout, socket_connect_timeout=REDIS_SECONDS)
    except ValueError:
        raise InvalidInputError("DRAFTCAST_REDIS_URL must look like redis://host:6379/0.") from None
