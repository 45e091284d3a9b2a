"""The installed plugins, each with whatever has gone wrong with it."""

from dataclasses import dataclass
from importlib import invalidate_caches
from importlib.metadata import entry_points

from draftcast.services.application import Application
from draftcast.store.jobs import jobs, list_jobs
from draftcast.store.models import list_versions, models, newest_versions


@dataclass(frozen=True)
class PluginState:
    name: str
    kind: str  # such as family or recipe; plugin, where it did not load or is no longer installed
    distribution: str
    release: str
    error: str | None  # why it did not load
    failure: str | None  # how it last failed in a training or a score that has not been made good since


def plugin_states(app: Application) -> list[PluginState]:
    failures = _failures(app)
    installed = [
        PluginState(each.name, each.kind, each.distribution, each.release, each.error, failures.get(each.name))
        for each in app.plugins.installed
    ]
    gone = sorted(failures.keys() - {each.name for each in installed})
    return installed + [PluginState(name, "plugin", "", "", failures[name], None) for name in gone]


def _failures(app: Application) -> dict[str, str]:
    with app.database.read() as connection:
        newest = newest_versions(connection)
        blamed = list_jobs(connection, jobs.c.plugin.is_not(None))
        failing = list_versions(connection, models.c.in_use, models.c.problem_plugin.is_not(None))
    unmended = [
        job for job in blamed if job.author_id not in newest or newest[job.author_id].created_at < job.created_at
    ]
    in_training = {str(job.plugin): str(job.message) for job in reversed(unmended)}
    present = {each.name for each in app.plugins.installed}
    for version in newest.values():
        in_training |= {name: why for name, why in (version.failed_families or {}).items() if name in present}
    return in_training | {str(version.problem_plugin): str(version.problem) for version in failing}


def installed_releases() -> set[tuple[str | None, ...]]:
    """Of every plugin on disk now. RECORD holds its files' hashes, which tell a reinstall under the same version."""
    invalidate_caches()
    found = entry_points(group="draftcast")
    return {(each.value, each.dist.version, each.dist.read_text("RECORD")) for each in found if each.dist}
