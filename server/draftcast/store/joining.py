"""Makes one author of two that are the same account."""

from typing import Any

import sqlalchemy as sa

from draftcast.store.authors import StoredAuthor, bump_revision, delete_author, get_author, update_author
from draftcast.store.credentials import credentials
from draftcast.store.models import delete_versions, owned_by, version_in_use
from draftcast.store.people import grants, holds, list_people, people
from draftcast.store.posts import left_out_keys, set_left_out
from draftcast.store.sources import find_source, update_source
from draftcast.store.staging import Stage

_NOT_MOVED = ("posts", "jobs")  # posts are merged, and jobs are named after their author's id


def join_authors(stage: Stage, connection: sa.Connection, kept: StoredAuthor, others: list[StoredAuthor]) -> None:
    """In the stage's transaction. Where both have a choice, a token or a model, that of `kept` stands."""
    left_out = {key for each in (kept, *others) for key in left_out_keys(connection, each.id)}
    for other in others:
        stage.add_stored(0, other.id)
    new_keys = stage.publish({0: kept.id}).new_keys
    set_left_out(connection, kept.id, [*left_out, *(new_keys[key] for key in left_out & new_keys.keys())], True)
    for other in others:
        _settle_differences(connection, get_author(connection, kept.id), other)
        _move_rows(connection, other.id, kept.id)
        delete_author(connection, other.id)
    update_source(connection, kept.id, swept_at=None)  # the network has the last word on the posts that came over
    if any(each.revision for each in others):
        bump_revision(connection, kept.id)


def would_let_in(connection: sa.Connection, outsider: StoredAuthor, insider: StoredAuthor) -> bool:
    """Whether anyone who reaches the one but not the other would gain access by their joining."""
    has_token = connection.scalar(sa.select(sa.exists().where(credentials.c.author_id == outsider.id)))
    return bool(has_token or list_people(connection, ~people.c.admin, holds(outsider.id), ~holds(insider.id)))


def _settle_differences(connection: sa.Connection, kept: StoredAuthor, other: StoredAuthor) -> None:
    time_zone = other.time_zone if kept.time_zone == "UTC" else kept.time_zone
    choices = {name: getattr(kept, name) or getattr(other, name) for name in ("goal", "recipe", "account_id")}
    update_author(connection, kept.id, time_zone=time_zone, **choices)
    if version_in_use(connection, kept.id):
        delete_versions(connection, owned_by(other.id))  # whose numbers would clash
    ours, theirs = find_source(connection, kept.id), find_source(connection, other.id)
    if ours and theirs:
        update_source(connection, kept.id, token=ours.token or theirs.token)
    for one, another in ((kept, other), (other, kept)):
        if another.revision:  # whoever added only the one has not added all the posts
            both = sa.select(grants.c.person_id).where(grants.c.author_id == another.id, grants.c.added)
            only_one = (grants.c.author_id == one.id) & grants.c.person_id.not_in(list(connection.scalars(both)))
            connection.execute(grants.update().where(only_one).values(added=False))


def _move_rows(connection: sa.Connection, from_id: int, to_id: int) -> None:
    """In every table that the database has, so that none is forgotten. A row that both authors have stays behind."""
    found = sa.MetaData()
    found.reflect(connection)
    for table in found.sorted_tables:
        if "author_id" not in table.c or table.name in _NOT_MOVED:
            continue
        column = table.c.author_id
        after: dict[str, Any] = dict(table.c.items()) | {column.name: to_id}
        move, twin = table.update().where(column == from_id), table.alias()
        if column.primary_key:
            move = move.where(
                ~sa.exists().where(*(twin.c[part.name] == after[part.name] for part in table.primary_key))
            )
        for key in (key for key in table.foreign_key_constraints if column.name in key.columns):  # such as to a post
            move = move.where(sa.exists().where(*(part.column == after[part.parent.name] for part in key.elements)))
        connection.execute(move.values(author_id=to_id))
