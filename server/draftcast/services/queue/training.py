"""Asking for one model's training, or for many."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from draftcast.services.application import Application
from draftcast.services.queue.enqueuing import dispatch, enqueue
from draftcast.store.authors import StoredAuthor, get_author, training_revision
from draftcast.store.jobs import Priority
from draftcast.store.models import version_in_use
from draftcast.store.posts import Holdings, holdings
from draftcast.store.sources import find_source, sources, update_source

if TYPE_CHECKING:
    from draftcast.modelling.training.recipes import Scope

TRAIN = "train"
ENOUGH_CHANGES = 20  # posts added, updated or removed by syncs; fewer wait for the retraining schedule


def enqueue_training(
    app: Application,
    author: StoredAuthor | None,
    priority: Priority = Priority.NORMAL,
    recipe: str | None = None,
    dispatched: bool = True,
) -> int:
    """An author's first model goes ahead of every retraining, unless it is itself one of many."""
    author_id = author.id if author else None
    with app.database.read() as connection:
        revision = training_revision(connection, author and get_author(connection, author.id))
        if author and priority is not Priority.BULK and version_in_use(connection, author.id) is None:
            priority = Priority.URGENT
    payload, key, stamp = {"recipe": recipe} if recipe else None, f"{TRAIN} {author_id}", f"{revision} {recipe}"
    return enqueue(
        app, TRAIN, author_id=author_id, payload=payload, priority=priority, key=key, stamp=stamp, dispatched=dispatched
    )


def enqueue_many(app: Application, *, only_stale: bool, recipes: Mapping["Scope", str] | None = None) -> list[int]:
    """Every model that has enough posts, the response model last."""
    from draftcast.services.models.staleness import trainable

    recipes = recipes or {}
    queued = [
        enqueue_training(
            app, each.author, Priority.BULK, recipes.get("author" if each.author else "network"), dispatched=False
        )
        for each in trainable(app)
        if each.stale or not only_stale
    ]
    dispatch(app)
    return queued


def train_if_able(app: Application, author: StoredAuthor, priority: Priority) -> int | None:
    """The training job, unless the author plainly has too few posts."""
    from draftcast.modelling.training.selection import MIN_POSTS

    with app.database.read() as connection:
        held = holdings(connection, author.id).get(author.id, Holdings())
    return enqueue_training(app, author, priority) if held.posts >= MIN_POSTS else None


def retrain_if_changed(app: Application, author: StoredAuthor) -> int | None:
    """The training job, if the author has no model yet or enough has changed since the last was asked for."""
    with app.database.read() as connection:
        source, has_model = find_source(connection, author.id), version_in_use(connection, author.id) is not None
    if source is None or source.changes < (ENOUGH_CHANGES if has_model else 1):
        return None
    job_id = train_if_able(app, author, Priority.BULK if has_model else Priority.NORMAL)
    with app.database.write() as connection:
        update_source(connection, author.id, changes=sources.c.changes - source.changes)
    return job_id


def retrain(app: Application, author: StoredAuthor) -> int | None:
    """The training job, if the author has a model to replace."""
    with app.database.read() as connection:
        has_model = version_in_use(connection, author.id) is not None
    return enqueue_training(app, author) if has_model else None
