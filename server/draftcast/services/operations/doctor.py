"""Checks everything that a server depends on, and says how to mend what is wrong."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from draftcast.disk import nearest_existing
from draftcast.errors import DraftcastError
from draftcast.services.application import Application, Report, silently
from draftcast.services.models.staleness import trainable
from draftcast.services.models.versions import load_version
from draftcast.services.operations.plugins.states import plugin_states
from draftcast.services.queue.managing import queue_status
from draftcast.store.authors import list_authors
from draftcast.store.models import list_versions, models
from draftcast.store.state import put_value

Status = Literal["ok", "warning", "failed"]
Verdicts = Iterator[tuple[Status, str]]

LEAST_FREE_MB = 200
RETRAINING = "Wait for the schedule, click “Stale models” under Admin, or run `draftcast train --stale`."
MOST_MODELS_LOADED = 50  # the newest; scoring reports any other that fails


@dataclass(frozen=True)
class Finding:
    subject: str
    status: Status
    message: str


def examine(app: Application, report: Report = silently) -> list[Finding]:
    findings = []
    for done, (subject, check) in enumerate(_CHECKS.items()):
        report(f"Checking: {subject}", done, len(_CHECKS))
        try:
            findings += [Finding(subject, *verdict) for verdict in check(app)]
        except (DraftcastError, OSError) as error:
            findings.append(Finding(subject, "failed", str(error)))
            if check is _database:
                break  # every other check needs it
    return findings


def _database(app: Application) -> Verdicts:
    with app.database.write() as connection:
        put_value(connection, "last examined", None)
    yield "ok", f"{app.database.name} can be written, and is up to date."


def _disk(app: Application) -> Verdicts:
    folder = nearest_existing(app.settings.home)
    free = shutil.disk_usage(folder).free >> 20
    if free < LEAST_FREE_MB:
        yield "failed", f"Only {free:,} MB is free in {folder}. Make room, or imports and training will fail."
    else:
        yield "ok", f"{free:,} MB is free in {folder}."


def _jobs(app: Application) -> Verdicts:
    status = queue_status(app)
    if status.redis_problem:
        yield "failed", f"Redis cannot be reached, so jobs wait. Check DRAFTCAST_REDIS_URL. {status.redis_problem}"
    for role in ("worker", "scheduler"):
        if alive := sum(process.role == role for process in status.processes):
            yield "ok", f"{role.capitalize()}s running: {alive}."
        else:
            yield "warning", f"No {role} is running. Start `draftcast serve`, or `draftcast {role}`."


def _plugins(app: Application) -> Verdicts:
    states = plugin_states(app)
    faulty = [each for each in states if each.error or each.failure]
    for each in faulty:
        yield "failed", f"{each.name}: {each.error or each.failure}"
    if not faulty:
        yield "ok", f"All that the plugins offer loads: {len(states)} in all."


def _pooled(app: Application) -> Verdicts:
    missing = app.pooled(recheck=True).missing
    for family, why in missing.items():
        yield "warning", f"It scores without '{family}'. {why}"
    if not missing:
        yield "ok", "It loads, with every family."


def _models(app: Application) -> Verdicts:
    with app.database.read() as connection:
        in_use = list_versions(connection, models.c.in_use)[:MOST_MODELS_LOADED]
        names: dict[int | None, str] = {author.id: str(author) for author in list_authors(connection)}
    working = 0
    for version in in_use:
        try:
            load_version(app, version)
            working += 1
        except DraftcastError as error:
            yield (
                "failed",
                f"Version {version.number}, of {names.get(version.author_id, 'the response model')}: {error}",
            )
    if working == len(in_use):
        yield "ok", f"Models in use that were loaded and checked: {working}."
    if stale := sum(bool(each.stale) for each in trainable(app)):
        yield "warning", f"Stale or untrained: {stale:,}. {RETRAINING}"


_CHECKS: dict[str, Callable[[Application], Verdicts]] = {
    "database": _database,
    "disk": _disk,
    "jobs": _jobs,
    "plugins": _plugins,
    "general model": _pooled,
    "models": _models,
}
