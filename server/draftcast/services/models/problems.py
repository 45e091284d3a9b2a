"""Tells the admin why a model failed in scoring, without keeping a request waiting or storing its draft."""

import logging
from concurrent.futures import ThreadPoolExecutor

from draftcast.errors import DraftcastError, OtherFileError, TurnedOffError, UnavailableError
from draftcast.services.application import Application
from draftcast.store.models import Version, models, update_versions

log = logging.getLogger(__name__)


class Problems:
    def __init__(self, app: Application) -> None:
        self.app = app
        self._noted: set[int] = set()
        self._writer = ThreadPoolExecutor(1)

    def note(self, version: Version, error: DraftcastError) -> None:
        """Once for each version. What only this process lacks is no fault of the model, which others go on using."""
        if version.id in self._noted:
            return
        self._noted.add(version.id)
        log.warning("Version %d (id %d) cannot score. %s", version.number, version.id, error)
        if isinstance(error.__cause__, UnavailableError | OtherFileError | TurnedOffError):
            return
        plugin = getattr(error, "plugin", None) or getattr(error.__cause__, "plugin", None)
        self._writer.submit(self._write, version.id, str(error), plugin)

    def flush(self) -> None:
        self._writer.submit(int).result()

    def _write(self, version_id: int, problem: str, plugin: str | None) -> None:
        try:
            with self.app.database.write() as connection:
                update_versions(connection, models.c.id == version_id, problem=problem, problem_plugin=plugin)
        except UnavailableError:
            self._noted.discard(version_id)
