"""An author's say over their own data: a copy of everything, and its deletion."""

import json
import zipfile
from dataclasses import dataclass
from typing import IO

import sqlalchemy as sa
from pydantic_core import to_json

from draftcast.errors import ForbiddenError
from draftcast.history.native import to_record
from draftcast.normalising import as_typed
from draftcast.services.application import Application
from draftcast.services.people.access import Access
from draftcast.services.people.roster import dismiss
from draftcast.services.queue.training import enqueue_training
from draftcast.store.authors import StoredAuthor, authors, delete_author, list_authors
from draftcast.store.credentials import credentials, list_tokens, reached_by_others_tokens
from draftcast.store.forecasts import HAS_FORECAST, posts_with_forecasts
from draftcast.store.jobs import Priority, delete_jobs_naming
from draftcast.store.models import delete_response_model, list_versions, owned_by
from draftcast.store.pages import delete_pages
from draftcast.store.people import added_by, granted_to_others, holds, list_people
from draftcast.store.posts import every_post, holdings, left_out_keys, post_key, withdrawals
from draftcast.store.sources import audience_history
from draftcast.store.vectors import delete_shared_vectors


def write_everything(app: Application, author: StoredAuthor, target: IO[bytes]) -> None:
    """A ZIP, which `import` reads back, of posts.jsonl and of account.json with all else but secrets."""
    with app.database.snapshot() as connection, zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        with archive.open("posts.jsonl", "w", force_zip64=True) as lines:
            lines.writelines(f"{json.dumps(to_record(post))}\n".encode() for post in every_post(connection, author))
        account = {
            "account": author,
            "posts_left_out": sorted(left_out_keys(connection, author.id)),
            "posts_withdrawn": withdrawals(connection, author.id),
            "audience": audience_history(connection, author.id),
            "forecasts": {
                post_key(each.post): each.expected for each in posts_with_forecasts(connection, author, HAS_FORECAST)
            },
            "models": list_versions(connection, owned_by(author.id)),
            "granted_to": [person.name for person in list_people(connection, holds(author.id))],
            "tokens": list_tokens(connection, credentials.c.author_id == author.id),
        }
        archive.writestr("account.json", to_json(account, indent=2))


def delete_account(app: Application, author: StoredAuthor, access: Access) -> None:
    with app.database.write(alone=True) as connection:
        holders = {person.id for person in list_people(connection, holds(author.id))}
        if not access.admin and holders != {access.require_session()}:
            raise ForbiddenError(f"Other people use {author} too, so only an admin may delete it.")
        response_model_went = _erase(connection, author)
    _after_erasing(app, response_model_went)


@dataclass(frozen=True)
class Leaving:
    """What becomes of a person's accounts if they delete themselves."""

    deleted: list[str]
    kept: list[str]


def leaving(app: Application, access: Access) -> Leaving:
    with app.database.snapshot() as connection:
        own = _theirs_alone(connection, access.require_session())
        granted = list_authors(connection, authors.c.id.in_(access.author_ids))
    return Leaving(list(map(str, own)), [str(author) for author in granted if author not in own])


def _theirs_alone(connection: sa.Connection, person_id: int) -> list[StoredAuthor]:
    used_by_others = granted_to_others(person_id) | reached_by_others_tokens(person_id)
    return list_authors(connection, added_by(person_id), ~used_by_others)


def delete_me(app: Application, access: Access) -> None:
    """The person, and each account that they added and nobody else uses."""
    person_id = access.require_session()
    with app.database.write(alone=True) as connection:
        own = _theirs_alone(connection, person_id)
        dismiss(connection, person_id)
        response_model_went = [_erase(connection, author) for author in own]
    _after_erasing(app, any(response_model_went))


def _erase(connection: sa.Connection, author: StoredAuthor) -> bool:
    """Whether the response model went too, since it had learned from the account's posts."""
    taught_others = bool(holdings(connection, author.id)) and not author.made_up
    response_model_went = taught_others and bool(list_versions(connection, owned_by(None)))
    delete_pages(connection, (link for post in every_post(connection, author) for link in as_typed(post).links))
    delete_author(connection, author.id)
    delete_jobs_naming(connection, str(author))
    if response_model_went:
        delete_response_model(connection)
    if taught_others:
        delete_shared_vectors(connection)
    return response_model_went


def _after_erasing(app: Application, response_model_went: bool) -> None:
    app.database.forget_deleted()
    if response_model_went:
        enqueue_training(app, None, Priority.BULK)
