"""A Mastodon account may have several names: under its domain, under its server, and any that points to it."""

import sqlalchemy as sa

from draftcast.errors import InvalidInputError
from draftcast.history.live.api import Profile
from draftcast.posts import Author
from draftcast.services.accounts.naming import claim_author
from draftcast.services.application import Application
from draftcast.services.people.access import Access
from draftcast.store.authors import StoredAuthor, authors, find_author, list_authors, set_names
from draftcast.store.joining import join_authors, would_let_in
from draftcast.store.staging import staging


def join_namesakes(app: Application, asked: Author, profile: Profile, access: Access) -> list[str]:
    """Whatever is stored of the account becomes one author, under its proper name. Returns notes.

    The author that was `asked` for keeps its id, and every earlier name still finds it.
    """
    name = profile.account.author
    with app.database.read() as connection:
        if not profile.names or all(each.author == name for each in _namesakes(connection, asked, profile)):
            return []
    with staging(app.database) as stage, stage.publishing(alone=True) as connection:
        found = [claim_author(connection, each.author, access) for each in _namesakes(connection, asked, profile)]
        if len(found) > 1:
            join_authors(stage, connection, found[0], found[1:])
        if found:
            set_names(connection, found[0].id, name, [each.author for each in found])
    return [f"{each} is now {name}, and keeps its history." for each in found if each.author != name]


def _namesakes(connection: sa.Connection, asked: Author, profile: Profile) -> list[StoredAuthor]:
    """Anyone can point a name of their own at an account, so such a name is joined only if that lets nobody in."""
    account_id = profile.account.account_id
    own = find_author(connection, asked)
    confirmed = list(filter(None, (find_author(connection, name) for name in profile.names)))
    found = list(dict.fromkeys(filter(None, [own, *confirmed])))
    if other := next((each for each in found if each.account_id not in (None, account_id)), None):
        raise InvalidInputError(
            f"{other} now leads to another account than the one stored. If the name has changed hands, delete the "
            "stored account in its Settings, and connect again."
        )
    same_id = list_authors(connection, authors.c.network == asked.network, authors.c.account_id == account_id)
    found += [each for each in same_id if each not in found]
    insiders = confirmed or found[:1]
    barred = [
        each for each in found if each not in insiders and any(would_let_in(connection, each, it) for it in insiders)
    ]
    if own in barred:
        raise InvalidInputError(
            f"{own} is the same account as {insiders[0]}, which is stored too. They are joined once an admin has "
            f"granted {insiders[0]} to everyone who uses {own}, and revoked any token made for {own} alone."
        )
    return [each for each in found if each not in barred]
