"""Connecting a live account, so that its posts are fetched and kept current."""

import re
from dataclasses import dataclass
from datetime import date, datetime

import sqlalchemy as sa

from draftcast.errors import ForbiddenError, InvalidInputError, NotFoundError
from draftcast.history.live.api import Api, LiveSource, Patience, Profile, TokenError, blaming_network
from draftcast.history.live.bluesky import Bluesky
from draftcast.history.live.costs import CostError
from draftcast.history.live.mastodon import Mastodon
from draftcast.history.live.x import X
from draftcast.posts import Author
from draftcast.services.application import Application
from draftcast.services.people.access import OWNER, Access
from draftcast.services.posts.joining import join_namesakes
from draftcast.services.posts.owners import Owners
from draftcast.store.authors import StoredAuthor, find_author, get_author, set_names, update_author
from draftcast.store.sources import Source, audience_history, delete_source, find_source, put_source, record_audience

WHILE_ASKED = Patience(answer_seconds=8, pauses=(), limit_seconds=0)  # a person is waiting for the answer
_TOKEN = re.compile(r"(?:Bearer\s+)?([!-~]{1,2000})", re.IGNORECASE)


@dataclass(frozen=True)
class Audience:
    day: date
    followers: int | None
    following: int | None


@dataclass(frozen=True)
class SourceStatus:
    author: str
    has_token: bool
    synced_at: datetime | None
    due_at: datetime
    unfinished: bool
    problem: str | None  # why the last sync failed
    audience: list[Audience]


def connect(
    app: Application,
    author: Author,
    *,
    token: str | None = None,
    accept_cost: bool = False,
    access: Access = OWNER,
    patience: Patience = WHILE_ASKED,
) -> StoredAuthor:
    """Checks that the account exists, and makes it due for a sync. Nothing is asked of X until its cost is accepted."""
    with app.database.read() as connection:
        known = find_author(connection, author)
    if not (access.reaches(known.id) if known else access.admin or access.person_id):
        raise ForbiddenError(f"{author} is not yours to connect on this server. Ask an admin to grant it to you.")
    token, author = _checked(author, token, accept_cost), known.author if known else author
    with blaming_network(author.network):
        profile = open_source(app, author, token, patience).profile(author, known.account_id if known else None)
    join_namesakes(app, author, profile, access)
    with app.database.write() as connection:
        stored = record_profile(connection, author, profile, access)
        put_source(connection, stored.id, token)
    return stored


def disconnect(app: Application, author: StoredAuthor) -> None:
    """Stops the syncs and forgets the token. The posts stay."""
    with app.database.write() as connection:
        delete_source(connection, source_of(connection, author).author_id)
    app.database.forget_deleted()


def source_status(app: Application, author: StoredAuthor) -> SourceStatus:
    with app.database.read() as connection:
        source = source_of(connection, author)
        audience = [Audience(**reading) for reading in audience_history(connection, author.id)]
    state = (source.synced_at, source.due_at, source.walk is not None, source.problem)
    return SourceStatus(str(author), source.token is not None, *state, audience)


def source_of(connection: sa.Connection, author: StoredAuthor) -> Source:
    if source := find_source(connection, author.id):
        return source
    raise NotFoundError(f"{author} is not connected. Connect it by its handle first.")


def open_source(app: Application, author: Author, token: str | None, patience: Patience) -> LiveSource:
    settings = app.settings
    if author.network == "bluesky":
        return Bluesky(Api([settings.bluesky_api], None, patience, takes_tokens=False), settings.bluesky_api)
    if author.network == "x":
        return X(Api([settings.x_api], token, patience), settings.x_api)
    pairs = (pair.partition("=") for pair in settings.mastodon_servers)
    addresses = {host.lower(): address for host, _, address in pairs}
    return Mastodon(Api(list(addresses.values()), token, patience), addresses)


def record_profile(connection: sa.Connection, asked: Author, profile: Profile, access: Access) -> StoredAuthor:
    """The stored author, under the account's present handle and with its present audience."""
    owners = Owners(connection)
    owners.identify(profile.account)
    owner = owners.of(profile.account.author)
    owner.author, owner.current = profile.account.author, True
    author_id = owners.claim(connection, owner, access).id
    if profile.names and owner.author == profile.account.author:
        set_names(connection, author_id, owner.author, [asked, *profile.names])
    update_author(connection, author_id, followers=profile.followers, following=profile.following)
    record_audience(connection, author_id, profile.followers, profile.following)
    return get_author(connection, author_id)


def _checked(author: Author, token: str | None, accept_cost: bool) -> str | None:
    if author.network == "x" and not accept_cost:
        raise CostError
    if author.network == "x" and not token:
        raise TokenError(
            "X shows posts only to a developer app. Give its bearer token, or import the account's archive for free. "
            "(For another network, write name.bsky.social or name@host.)"
        )
    if not token or author.network == "bluesky":
        return None
    if match := _TOKEN.fullmatch(token.strip()):
        return match[1]
    raise InvalidInputError("The token has spaces or unusual characters in it. Copy it again.")
