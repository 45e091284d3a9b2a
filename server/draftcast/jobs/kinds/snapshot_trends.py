"""Takes a snapshot of what is trending, each hour that a recipe in use asks for one."""

from datetime import timedelta
from typing import Any

from draftcast.errors import DraftcastError, UnavailableError
from draftcast.jobs.kind import JobKind, Lease, Postponed
from draftcast.services.application import Application
from draftcast.services.posts.trend_snapshots import snapshot_now, wanted_sources
from draftcast.services.queue.enqueuing import enqueue
from draftcast.store.jobs import Job, Priority


def _run(app: Application, job: Job, lease: Lease) -> dict[str, Any]:
    """A source that fails costs only its own snapshot."""

    def make_way() -> None:
        if lease.is_in_the_way():
            raise Postponed({"taken": taken}, {"summary": f"Trend snapshots taken: {len(taken)}."})

    sources, taken, problems = wanted_sources(app), list(job.payload.get("taken", ())), []
    for done, source in enumerate(sources):
        lease.report(f"Reading the trends of {source}", done, len(sources))
        try:
            if source not in taken:
                snapshot_now(app, source, make_way)
                taken.append(source)
        except DraftcastError as error:
            problems.append(str(error))
    if sources and len(problems) == len(sources):
        raise UnavailableError(" ".join(problems))
    return {"summary": " ".join([f"Trend snapshots taken: {len(taken)}.", *problems])}


def _periodic(app: Application) -> None:
    if wanted_sources(app):
        enqueue(app, kind.name, priority=Priority.NORMAL)


kind = JobKind("trends", _run, _periodic, every=timedelta(hours=1))
