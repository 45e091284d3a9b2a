"""Decides which stored author each imported post belongs to, across renames."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from draftcast.errors import InvalidInputError
from draftcast.history.findings import Account
from draftcast.posts import Author
from draftcast.services.accounts.naming import claim_author
from draftcast.services.people.access import Access
from draftcast.store.authors import StoredAuthor, ensure_authors, find_account, find_author, update_author
from draftcast.store.forecasts import copy_forecasts
from draftcast.store.posts import Holdings, copy_posts, holdings


@dataclass
class Owner:
    """One account in an import."""

    slot: int
    author: Author  # as its newest post names it
    stored: StoredAuthor | None
    account_id: str | None
    wanted: bool
    newest: datetime | None = None
    current: bool = False  # whether the network itself has just given this handle
    earlier: StoredAuthor | None = None  # the same account, stored apart under an earlier handle

    @property
    def is_changing(self) -> bool:
        """Whether the stored author goes by another handle, or lacks the account id."""
        return bool(self.stored and (self.stored.author, self.stored.account_id) != (self.author, self.account_id))


class Owners:
    """With `only`, every other account is unwanted. `short` is a bare handle, which may lack its host."""

    def __init__(self, connection: sa.Connection, only: Author | None = None, short: str | None = None) -> None:
        self._connection, self._only, self._short = connection, only, short
        self._by_name: dict[Author, Owner] = {}
        self._by_account: dict[tuple[str, str], Owner] = {}
        self.all: list[Owner] = []

    def of(self, author: Author) -> Owner:
        return self._by_name.get(author) or self._add(author, find_author(self._connection, author))

    def identify(self, account: Account) -> None:
        author, key = account.author, (account.author.network, account.account_id)
        owner = self._by_name.get(author)
        if owner and owner.account_id == account.account_id:
            return
        named, same = find_author(self._connection, author), find_account(self._connection, *key)
        owner = owner or self._by_account.get(key) or self._add(author, named or same)
        if owner.wanted and owner.account_id not in (None, account.account_id):
            raise InvalidInputError(
                f"These posts are from another account than the one known as {author}: the account ids differ. "
                "Import that account's own export or, if the handle has changed hands, delete the author first."
            )
        if owner.wanted and same and owner.stored and same.id != owner.stored.id:
            owner.earlier = same
        owner.account_id = account.account_id
        self._by_name[author] = self._by_account[key] = owner

    def claim_all(self, connection: sa.Connection, owners: list[Owner], access: Access) -> dict[int, int]:
        """Each slot's author id. With no grants to make, most are added in bulk, since other writers are waiting."""
        owners = sorted(owners, key=lambda owner: owner.author)  # so that two imports lock authors in one order
        ids: dict[int, int] = {}
        if access.admin and access.person_id is None:
            plain = {owner.author: owner for owner in owners if not owner.earlier and not owner.is_changing}
            added = ensure_authors(connection, {author: owner.account_id for author, owner in plain.items()})
            ids = {plain[author].slot: author_id for author, author_id in added.items()}
        return ids | {owner.slot: self.claim(connection, owner, access).id for owner in owners if owner.slot not in ids}

    def claim(self, connection: sa.Connection, owner: Owner, access: Access) -> StoredAuthor:
        """Inside the transaction that publishes. A newer handle replaces the stored one."""
        stored = claim_author(connection, owner.stored.author if owner.stored else owner.author, access)
        if owner.earlier:
            earlier = claim_author(connection, owner.earlier.author, access)
            copy_posts(connection, earlier.id, stored.id)
            copy_forecasts(connection, earlier.id, stored.id)
            update_author(connection, earlier.id, account_id=None)
        if owner.account_id and owner.account_id != stored.account_id:
            update_author(connection, stored.id, account_id=owner.account_id)
        if stored.author != owner.author and self._is_renamed(connection, owner, stored):
            update_author(connection, stored.id, handle=owner.author.handle)
        else:
            owner.author = stored.author
        return stored

    def _add(self, author: Author, stored: StoredAuthor | None) -> Owner:
        account_id = stored.account_id if stored else None
        owner = self._by_account.get((author.network, account_id or ""))
        if owner is None:
            owner = Owner(len(self.all), author, stored, account_id, self._wants(author, stored))
            self.all.append(owner)
        if account_id:
            self._by_account[author.network, account_id] = owner
        self._by_name[author] = owner
        return owner

    def _wants(self, author: Author, stored: StoredAuthor | None) -> bool:
        if self._only is None or self._only in (author, stored and stored.author):
            return True
        return bool(self._short) and author.handle.startswith((f"{self._short}.", f"{self._short}@"))

    @staticmethod
    def _is_renamed(connection: sa.Connection, owner: Owner, stored: StoredAuthor) -> bool:
        """Mastodon accounts cannot be renamed, though a server may go by two names."""
        last = holdings(connection, stored.id).get(stored.id, Holdings()).last_at
        newer = owner.current or last is None or (owner.newest is not None and owner.newest > last)
        return stored.network != "mastodon" and newer and find_author(connection, owner.author) is None
