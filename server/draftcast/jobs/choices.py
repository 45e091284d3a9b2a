"""An author's choices and deletions, each with the training that it calls for."""

from typing import Any

from draftcast.jobs.kinds.train import enqueue_training
from draftcast.jobs.queue import Priority
from draftcast.services import authors, personal_data
from draftcast.services.access import Access
from draftcast.services.application import Application
from draftcast.store.authors import StoredAuthor
from draftcast.store.models import version_in_use


def choose(app: Application, author: StoredAuthor, **choices: Any) -> int | None:
    """Set `goal` or `time_zone`. Returns the training's job, if one is needed."""
    return _retrain(app, author) if authors.choose(app, author, **choices) else None


def leave_out(app: Application, author: StoredAuthor, keys: list[str], left_out: bool) -> int | None:
    return _retrain(app, author) if personal_data.leave_out(app, author, keys, left_out) else None


def delete_account(app: Application, author: StoredAuthor, access: Access) -> None:
    if personal_data.delete_account(app, author, access):
        enqueue_training(app, None, Priority.BULK)


def delete_me(app: Application, access: Access) -> None:
    if personal_data.delete_me(app, access):
        enqueue_training(app, None, Priority.BULK)


def _retrain(app: Application, author: StoredAuthor) -> int | None:
    with app.database.read() as connection:
        has_model = version_in_use(connection, author.id) is not None
    return enqueue_training(app, author) if has_model else None
