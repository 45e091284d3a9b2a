"""The account that each row of a plan is for."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache

from draftcast.errors import DraftcastError, InvalidInputError
from draftcast.history.files.plans.contents import is_account
from draftcast.history.files.plans.networks import networks_in
from draftcast.history.files.plans.questions import AccountsNeededError
from draftcast.history.files.plans.rows import Whose
from draftcast.services.accounts.naming import named_author, visible_authors
from draftcast.services.application import Application
from draftcast.services.people.access import Access
from draftcast.store.authors import StoredAuthor

_NETWORK_NAMES = {"x": "X", "bluesky": "Bluesky", "mastodon": "Mastodon"}


class Accounts:
    """`default` is for rows that name none. `answers` has the account for a name in the plan, or "" to leave it out."""

    def __init__(
        self, app: Application, access: Access, default: StoredAuthor | None, answers: Mapping[str, str]
    ) -> None:
        self._default, self._answers = default, answers
        self._named = cache(lambda name: named_author(app, name, access))
        with app.database.read() as connection:
            self._own = visible_authors(connection, access)

    @property
    def handles(self) -> set[str]:
        return {name for author in self._own for name in _spellings(author)}

    def of_rows(self, rows: Sequence[Whose]) -> list[StoredAuthor | DraftcastError | None]:
        """Asks about every name that fits no account, all at once."""
        found: dict[Whose, StoredAuthor | DraftcastError | None] = {}
        for row in dict.fromkeys(rows):
            try:
                found[row] = self._account(row)
            except DraftcastError as error:
                found[row] = error
        unknown = {row: it.names for row, it in found.items() if isinstance(it, AccountsNeededError)}
        if unknown:
            asked = (unknown.get(row, [row.name] * self._is_nickname(row, found[row])) for row in found)
            raise AccountsNeededError(list(dict.fromkeys(name for names in asked for name in names)))
        return [found[row] for row in rows]

    def _is_nickname(self, row: Whose, author: object) -> bool:
        """It fits only the start of a handle, which is not enough beside names that fit nothing."""
        settled = not row.name or row.networks or is_account(row.name) or row.name in self._answers
        return isinstance(author, StoredAuthor) and not settled and row.name.casefold() != author.handle

    def _account(self, row: Whose) -> StoredAuthor | None:
        if row.elsewhere:
            raise InvalidInputError("It is for another network. Draftcast scores X, Bluesky and Mastodon.")
        networks = " and ".join(_NETWORK_NAMES[network] for network in row.networks)
        name = row.name or row.channel
        label = f"{name} on {networks}" if name and networks and not networks_in(name).ours else name or networks
        if (answer := self._answers.get(label, self._answers.get(name))) is not None:
            if not answer:
                raise InvalidInputError(f"You chose to leave out the rows for {label}.")
            return self._named(answer)
        if not label or (not name and self._default is None):
            return self._default
        fitting = self._fitting(name) if name else self._own
        if not fitting and is_account(name):
            return self._named(name)  # which says what is wrong with it
        fitting = [author for author in fitting if not row.networks or author.network in row.networks]
        if name and not row.networks:
            fitting = [it for it in fitting if it.handle == name.casefold().removeprefix("@")] or fitting
        if self._default in fitting and (not name or len(row.networks) > 1):
            return self._default
        if len(fitting) != 1:
            raise AccountsNeededError([label])
        return fitting[0]

    def _fitting(self, name: str) -> list[StoredAuthor]:
        """One name may be a handle on several networks, and the row's network then tells which."""
        handle = (name if is_account(name) else networks_in(name).rest).casefold().removeprefix("@")
        if alike := [it for it in self._own if handle in _spellings(it)]:
            return alike
        with suppress(DraftcastError):
            return [self._named(name)]
        return []


def _spellings(author: StoredAuthor) -> tuple[str, str]:
    """Its handle, with and without the server or domain."""
    return author.handle, author.handle.split("@")[0].split(".")[0]
