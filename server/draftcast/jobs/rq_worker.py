"""RQ's worker, adapted to a queue whose truth is in SQL."""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any

import rq
from rq.serializers import JSONSerializer

from draftcast.store.state import HEARTBEAT_SECONDS


class TicketWorker(rq.Worker):
    max_connection_wait_time = 5.0  # seconds between tries while Redis is down; RQ's default is a minute
    on_heartbeat: Callable[[], None] | None = None
    stopping = False

    @classmethod
    def serve(cls, queue: rq.Queue, on_heartbeat: Callable[[], None]) -> None:
        """Returns when RQ gives up on Redis. Raises KeyboardInterrupt when told to stop."""
        worker = cls(
            [queue],
            connection=queue.connection,
            serializer=JSONSerializer,
            worker_ttl=HEARTBEAT_SECONDS + 15,  # RQ waits for a job 15 seconds less than this
            job_monitoring_interval=HEARTBEAT_SECONDS,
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


class SpawningWorker(TicketWorker, rq.SpawnWorker):
    """For systems where a fork is unsafe."""


WORKER_CLASS = TicketWorker if sys.platform == "linux" else SpawningWorker
