"""Which models cannot be trained until something changes, so that nothing queues them unasked meanwhile."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

import sqlalchemy as sa

from draftcast.errors import InvalidInputError, PluginError, TooFewPostsError, UnavailableError
from draftcast.services.application import Application
from draftcast.services.models.recipes import remembered
from draftcast.services.operations.plugins.states import installed_releases
from draftcast.store.authors import StoredAuthor, get_author, training_revision
from draftcast.store.database import now
from draftcast.store.obstacles import Obstacle, list_obstacles, put_obstacle
from draftcast.terminal import printable

BELIEVED_FOR = timedelta(days=7)  # in case the cause is mended where we cannot see it, as in a plugin's own files
_LASTING = (TooFewPostsError, InvalidInputError, PluginError)
_PASSING_CAUSES = (OSError, MemoryError, UnavailableError)


@dataclass
class Obstacles:
    """Of one moment. It loads no plugin, so the scheduler can ask."""

    app: Application
    connection: sa.Connection

    def of(self, author: StoredAuthor | None) -> str | None:
        """Why the last training failed, if nothing has changed since. Without an author, the response model's."""
        met = self._met.get(author.id if author else None)
        return (
            met.message if met and met.conditions == _digest(_inputs(self.connection, author), self._plugins) else None
        )

    @cached_property
    def _met(self) -> dict[int | None, Obstacle]:
        return {each.author_id: each for each in list_obstacles(self.connection, now() - BELIEVED_FOR)}

    @cached_property
    def _plugins(self) -> str:
        return _plugins_on_disk(self.app)


@contextmanager
def noting_obstacles(app: Application, author_id: int | None, recipe: str | None) -> Iterator[None]:
    """Around a training."""
    with app.database.read() as connection:
        author = None if author_id is None else get_author(connection, author_id)
        inputs = _inputs(connection, author, recipe)
    try:
        yield
    except _LASTING as error:
        if not isinstance(error.__cause__, _PASSING_CAUSES):
            conditions = _digest(inputs, _plugins_on_disk(app))
            with app.database.write() as connection:
                put_obstacle(connection, author_id, conditions, printable(str(error)).encode(errors="replace").decode())
        raise


def _inputs(connection: sa.Connection, author: StoredAuthor | None, recipe: str | None = None) -> str:
    chosen = author and (author.id, author.goal), recipe or remembered(connection, author)
    return _digest(chosen, training_revision(connection, author))


def _plugins_on_disk(app: Application) -> str:
    return _digest(sorted(map(repr, installed_releases())), sorted(app.settings.disabled_plugins))


def _digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:32]
