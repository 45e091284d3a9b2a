"""Model versions. Each belongs to an author, or to nobody if it is the response model."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from draftcast.posts import Author
from draftcast.store.authors import author_column, authors
from draftcast.store.database import Database, Moment, metadata, now
from draftcast.store.state import get_value, put_value

_LAST_DELETED = "last deleted response model"  # its number, which no later version may have

models = sa.Table(
    "models",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    author_column(),
    sa.Column("in_use", sa.Boolean, nullable=False, default=False),
    sa.Column("set_aside", sa.Text),
    sa.Column("recipe", sa.Text, nullable=False),
    sa.Column("choices", sa.Text, nullable=False),
    sa.Column("goal", sa.Text),
    sa.Column("posts", sa.Integer, nullable=False),
    sa.Column("revision", sa.Text, nullable=False),
    sa.Column("provenance", sa.JSON, nullable=False),
    sa.Column("track_record", sa.JSON),
    sa.Column("size", sa.Integer, nullable=False),
    sa.Column("created_at", Moment, nullable=False, default=now),
    sa.Column("problem", sa.Text),
    sa.Column("problem_plugin", sa.Text),
    sa.Column("failed_families", sa.JSON(none_as_null=True)),
    sa.Column("chosen_recipe", sa.Text),
    sa.Column("chosen_goal", sa.Text),
    sa.Column("number", sa.Integer, nullable=False, server_default="0"),
    sa.Index(None, "author_id", "in_use"),
    sqlite_autoincrement=True,
)
model_blobs = sa.Table(
    "model_blobs",
    metadata,
    sa.Column("model_id", sa.ForeignKey(models.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("blob", sa.LargeBinary, nullable=False),
)


@dataclass(frozen=True)
class Version:
    id: int  # the server's, for commands and routes
    author_id: int | None
    in_use: bool
    set_aside: str | None  # why it is neither used nor fallen back on
    recipe: str
    choices: str  # a digest of what people chose for it: recipe, goal, time zone, posts left out
    goal: str | None
    posts: int
    revision: str  # of the posts that it learned from
    provenance: dict[str, str]
    track_record: dict[str, Any] | None
    size: int
    created_at: datetime
    problem: str | None  # why scoring with it last failed
    problem_plugin: str | None
    failed_families: dict[str, str] | None  # those that training went on without, each with its error
    chosen_recipe: str | None  # as it was remembered, so that a rollback can restore it; None where it was not kept
    chosen_goal: str | None  # None where training picked the goal
    number: int  # what people see: each model's versions count from 1


def owned_by(author_id: int | None) -> sa.ColumnElement[bool]:
    return models.c.author_id == author_id


def list_versions(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> list[Version]:
    """The newest first."""
    query = sa.select(models).where(*conditions).order_by(models.c.id.desc())
    return [Version(*row) for row in connection.execute(query)]


def version_in_use(connection: sa.Connection, author_id: int | None) -> Version | None:
    return next(iter(list_versions(connection, owned_by(author_id), models.c.in_use)), None)


def working_versions(connection: sa.Connection, author_id: int | None) -> list[Version]:
    """The one in use, then those to fall back on."""
    kept = list_versions(connection, owned_by(author_id), models.c.set_aside.is_(None))
    return sorted(kept, key=lambda version: not version.in_use)


def newest_versions(connection: sa.Connection) -> dict[int | None, Version]:
    """By author id."""
    newest = sa.select(sa.func.max(models.c.id)).group_by(models.c.author_id)
    return {version.author_id: version for version in list_versions(connection, models.c.id.in_(newest))}


def get_blob(connection: sa.Connection, version_id: int) -> bytes:
    """Empty if the version has just been pruned."""
    return connection.scalar(sa.select(model_blobs.c.blob).where(model_blobs.c.model_id == version_id)) or b""


def add_version(connection: sa.Connection, blob: bytes, author_id: int | None, **values: Any) -> Version:
    values |= {"author_id": author_id, "number": _last_number(connection, author_id) + 1}
    row: Any = connection.execute(models.insert().values(size=len(blob), **values).returning(models)).one()
    version = Version(*row)
    connection.execute(model_blobs.insert().values(model_id=version.id, blob=blob))
    return version


def _last_number(connection: sa.Connection, author_id: int | None) -> int:
    kept = connection.scalar(sa.select(sa.func.max(models.c.number)).where(owned_by(author_id)))
    return kept or (author_id is None and get_value(connection, _LAST_DELETED)) or 0


def update_versions(connection: sa.Connection, *conditions: sa.ColumnElement[bool], **values: Any) -> int:
    return connection.execute(models.update().where(*conditions).values(**values)).rowcount


def put_in_use(connection: sa.Connection, version: Version) -> Version:
    update_versions(connection, owned_by(version.author_id), in_use=models.c.id == version.id)
    return replace(version, in_use=True)


def delete_versions(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> None:
    connection.execute(models.delete().where(*conditions))


def delete_response_model(connection: sa.Connection) -> None:
    put_value(connection, _LAST_DELETED, _last_number(connection, None))
    delete_versions(connection, owned_by(None))


def prune_versions(connection: sa.Connection, author_id: int | None, keep: int) -> None:
    """Keep the newest few, and the one in use."""
    newest = sa.select(models.c.id).where(owned_by(author_id)).order_by(models.c.id.desc()).limit(keep)
    delete_versions(connection, owned_by(author_id), ~models.c.in_use, models.c.id.not_in(newest))


def _in_use(owner: sa.ColumnElement[bool]) -> sa.ScalarSelect[str]:
    # Named by its time, since a restored backup may give one id to another model.
    return sa.select(sa.func.max(sa.cast(models.c.created_at, sa.Text))).where(owner, models.c.in_use).scalar_subquery()


_NAMED = (authors.c.handle == sa.bindparam("handle", "")) & (authors.c.network == sa.bindparam("network", ""))
_STAMP = sa.select(
    _in_use(owned_by(None)), authors.c.id, authors.c.revision, _in_use(models.c.author_id == authors.c.id)
).select_from(sa.select(sa.literal_column("1")).subquery().outerjoin(authors, _NAMED))


def scoring_stamp(database: Database, author: Author | None) -> tuple[Any, ...]:
    """The response model in use, then the author's id, revision and model in use."""
    named = {"handle": author.handle, "network": author.network} if author else {}
    with database.read() as connection:
        return tuple(connection.execute(_STAMP, named).one())
