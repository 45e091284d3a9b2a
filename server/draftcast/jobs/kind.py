"""What a kind of job must offer, and what it is given while it runs."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from typing import Any, Protocol

import sqlalchemy as sa

from draftcast.services.application import Application
from draftcast.services.discovery import modules_of
from draftcast.store.jobs import Job


class Postponed(BaseException):
    """Raised by a job that makes way for urgent ones. It runs again with `payload`.

    If a newer job already waits to do the same work, this one ends with `result` instead.
    """

    def __init__(self, payload: dict[str, Any], result: dict[str, Any]) -> None:
        self.payload, self.result = payload, result


class Lease(Protocol):
    """A running job's claim on its row. Each method raises once the job is cancelled or given to another worker."""

    def report(self, activity: str, done: int, total: int) -> None:
        """Cheap enough to call often."""

    def confirm(self, connection: sa.Connection) -> None:
        """Call inside the transaction that publishes the job's work."""

    def is_in_the_way(self) -> bool:
        """Whether the job has had its turn, and an urgent one waits. For jobs that wait on other servers."""


@dataclass(frozen=True)
class JobKind:
    name: str
    run: Callable[[Application, Job, Lease], dict[str, Any]]  # returns the job's result; may be run again
    periodic: Callable[[Application], None] | None = None  # a quick step for the scheduler, which may enqueue
    every: timedelta = timedelta(minutes=1)


@cache
def job_kinds() -> dict[str, JobKind]:
    return {module.kind.name: module.kind for module in modules_of("draftcast.jobs.kinds")}
