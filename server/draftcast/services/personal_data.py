"""An author's say over their own data: which posts teach the model, a copy of everything, and its deletion."""

import json
import zipfile
from dataclasses import dataclass
from datetime import datetime
from typing import IO

import sqlalchemy as sa
from pydantic_core import to_json

from draftcast.errors import ForbiddenError, NotFoundError
from draftcast.history.native import to_record
from draftcast.services.access import Access
from draftcast.services.application import Application
from draftcast.services.people import keep_an_admin
from draftcast.store.authors import StoredAuthor, authors, delete_author, list_authors
from draftcast.store.credentials import credentials, list_tokens
from draftcast.store.jobs import jobs
from draftcast.store.models import delete_versions, list_versions, owned_by
from draftcast.store.people import delete_person, grants, list_people, people
from draftcast.store.posts import IS_OWN, every_post, holdings, left_out_keys, moment_of, posts, set_left_out
from draftcast.store.sources import audiences
from draftcast.store.vectors import delete_shared_vectors


@dataclass(frozen=True)
class ListedPost:
    key: str  # its id, or a digest where it has none
    text: str
    reposts: int | None
    replies: int | None
    likes: int | None
    views: int | None
    clicks: int | None
    left_out: bool
    created_at: datetime | None


@dataclass(frozen=True)
class PostPage:
    total: int  # that match
    posts: list[ListedPost]


def list_posts(
    app: Application,
    author: StoredAuthor,
    search: str = "",
    left_out: bool | None = None,
    limit: int = 50,
    offset: int = 0,
) -> PostPage:
    """The newest first."""
    which = [posts.c.author_id == author.id, IS_OWN]
    which += [posts.c.text.icontains(search, autoescape=True)] if search else []
    which += [] if left_out is None else [posts.c.left_out == left_out]
    columns = (posts.c[name] for name in ListedPost.__annotations__)
    page = (
        sa.select(*columns).where(*which).order_by(posts.c.created_at.desc(), posts.c.key).limit(limit).offset(offset)
    )
    with app.database.snapshot() as connection:
        total = connection.execute(sa.select(sa.func.count()).where(*which)).scalar_one()
        rows = connection.execute(page).mappings()
        return PostPage(total, [ListedPost(**{**row, "created_at": moment_of(row["created_at"])}) for row in rows])


def leave_out(app: Application, author: StoredAuthor, keys: list[str], left_out: bool) -> bool:
    """Whether anything changed, so that training is due."""
    with app.database.write() as connection:
        known = sa.select(posts.c.key).where(posts.c.author_id == author.id, posts.c.key.in_(keys))
        if unknown := set(keys) - set(connection.scalars(known)):
            raise NotFoundError(f"{author} has no post with the id {min(unknown)}.")
        return bool(set_left_out(connection, author.id, keys, left_out))


def write_everything(app: Application, author: StoredAuthor, target: IO[bytes]) -> None:
    """A ZIP of posts.jsonl, which `import` reads back, and account.json with all else but secrets."""
    with app.database.snapshot() as connection, zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        with archive.open("posts.jsonl", "w", force_zip64=True) as lines:
            lines.writelines(f"{json.dumps(to_record(post))}\n".encode() for post in every_post(connection, author))
        audience = connection.execute(sa.select(audiences).where(audiences.c.author_id == author.id)).mappings()
        account = {
            "account": author,
            "posts_left_out": sorted(left_out_keys(connection, author.id)),
            "audience": [dict(row) for row in audience],
            "models": list_versions(connection, owned_by(author.id)),
            "granted_to": [person.name for person in list_people(connection, people.c.id.in_(_holders(author.id)))],
            "tokens": list_tokens(connection, credentials.c.author_id == author.id),
        }
        archive.writestr("account.json", to_json(account, indent=2))


def delete_account(app: Application, author: StoredAuthor, access: Access) -> bool:
    """Whether the network model went too, since it had learned from the account's posts."""
    with app.database.write() as connection:
        if not access.admin and set(connection.scalars(_holders(author.id))) != {access.require_session()}:
            raise ForbiddenError(f"Other people use {author} too, so only an admin may delete it.")
        network_went = _erase(connection, author)
    app.database.forget_deleted()
    return network_went


def delete_me(app: Application, access: Access) -> bool:
    """The person, and each account granted to nobody else. Whether the network model went too."""
    person_id = access.require_session()
    with app.database.write() as connection:
        keep_an_admin(connection, person_id)
        shared = sa.select(grants.c.author_id).where(grants.c.person_id != person_id)
        own = list_authors(connection, authors.c.id.in_(access.author_ids), authors.c.id.not_in(shared))
        network_went = [_erase(connection, author) for author in own]
        delete_person(connection, person_id)
    app.database.forget_deleted()
    return any(network_went)


def _holders(author_id: int) -> "sa.Select[int]":
    return sa.select(grants.c.person_id).where(grants.c.author_id == author_id)


def _erase(connection: sa.Connection, author: StoredAuthor) -> bool:
    taught_others = bool(holdings(connection, author.id)) and not author.made_up
    network_went = taught_others and bool(list_versions(connection, owned_by(None)))
    delete_author(connection, author.id)
    # An import's job belongs to no one author, but its result names them.
    connection.execute(jobs.delete().where(sa.cast(jobs.c.result, sa.Text).contains(f'"{author}"', autoescape=True)))
    if taught_others:
        delete_versions(connection, owned_by(None))
        delete_shared_vectors(connection)
    return network_went
