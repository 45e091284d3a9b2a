"""A Mastodon account, asked of its home server, whose counts are the complete ones."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple
from urllib.parse import parse_qs, quote, urlsplit

from requests.utils import parse_header_links

from draftcast.errors import DraftcastError, InvalidInputError, NotFoundError, UnavailableError
from draftcast.history.fetching import Fetched
from draftcast.history.handles import author_at, is_post_id, parse_author
from draftcast.history.live.api import Api, Page, Profile, is_firewall, readable
from draftcast.history.networks.mastodon import PUBLIC_VISIBILITIES, account_of, from_status, public_count
from draftcast.history.unreachable import turned_away
from draftcast.history.values import WRONG_SHAPE
from draftcast.posts import Author

PAGE = 40
_ABSENT = (404, 410)
_CLOSED = (401, 403, 422)
_LOOKUP = "/accounts/lookup"


class _Finger(NamedTuple):
    """What WebFinger says of a name. Either part may be missing."""

    subject: Author | None
    actor: str | None  # the account's address on its server

    @classmethod
    def of(cls, answer: Fetched) -> "_Finger":
        found, subject = _object(answer) if answer.status == 200 else {}, None
        with suppress(InvalidInputError):
            subject = parse_author("mastodon:" + str(found.get("subject")).removeprefix("acct:"))
        return cls(subject, next((link["href"] for link in found.get("links", ()) if link["rel"] == "self"), None))


class Mastodon:
    is_free = True

    def __init__(self, api: Api, addresses: Mapping[str, str]) -> None:
        self._api, self._addresses = api, addresses

    def profile(self, author: Author, account_id: str | None) -> Profile:
        name, _, host = author.handle.partition("@")
        # With no token at stake, the account's domain is worth trying first: it is usually the server.
        found = None if self._api.has_token else self._look_up(name, host)
        known = (account_id or "").partition("@")[2]
        homes = [self._address(known), self._addresses.get(host)] if known and self._api.has_token else []
        found = found or self._look_up(*self._locate(author), homes)
        if not found and self._firewall:
            raise turned_away(self._firewall, 403)
        if not found or found.get("suspended"):
            raise NotFoundError(f"{host} has no active Mastodon account named {name}. Check the name and the server.")
        self._statuses = f"{self._root}/accounts/{quote(found['id'], safe='')}/statuses"
        names = self._names(author_at(found["url"]))
        account = account_of(found)._replace(author=names[0] if names else author)
        counts = (public_count(found.get(f"{what}_count")) for what in ("followers", "following", "statuses"))
        moved = found.get("moved") and f"{author} has moved to {account_of(found['moved']).author}. Connect that too."
        return Profile(account, next(counts), next(counts), next(counts), moved or None, names)

    def page(self, author: Author, cursor: str | None, since: datetime | None) -> Page:
        answer = self._api.get(self._statuses, {"limit": PAGE, "max_id": cursor})
        statuses = answer.json()
        if not isinstance(statuses, list):
            raise TypeError("not a list")
        findings = [finding for status in statuses for finding in readable(from_status(status, author))]
        # Only the position is taken from the link, so that the token can go to no other address.
        links = {link.get("rel"): link["url"] for link in parse_header_links(answer.headers.get("link", ""))}
        onward = parse_qs(urlsplit(links.get("next", "")).query).get("max_id")
        return Page(findings, onward[0] if onward else None)

    def gone(self, post_ids: Sequence[str], repost_ids: Sequence[str]) -> Iterator[str]:
        for post_id in (post_id for post_id in (*post_ids, *repost_ids) if is_post_id("mastodon", post_id)):
            answer = self._api.get(f"{self._root}/statuses/{post_id}", allow=_ABSENT)
            found = answer.json()  # a proxy's own 404 is no JSON, and no proof
            if "error" in found if answer.status in _ABSENT else found["visibility"] not in PUBLIC_VISIBILITIES:
                yield post_id

    def _address(self, host: str) -> str:
        return self._addresses.get(host, f"https://{host}").rstrip("/")

    def _look_up(self, name: str, host: str, homes: Sequence[str | None] = ()) -> dict[str, Any] | None:
        """The token goes only to a server that, asked without it, has answered as Mastodon's API does.

        `homes` are where the account is known to be, since a domain may change hands.
        """
        query = {"acct": name}
        answer = self._api.get(f"{self._address(host)}/api/v1{_LOOKUP}", query, allow=_ABSENT + _CLOSED, anonymous=True)
        self._root = answer.url.partition(_LOOKUP)[0]  # after any redirect
        self._firewall = host if is_firewall(answer) else None
        if homes and urlsplit(self._root).netloc not in [urlsplit(home).netloc.lower() for home in homes if home]:
            raise InvalidInputError("The account's domain no longer leads to its server, so its token was not sent.")
        if answer.status in _CLOSED and "error" in _object(answer):
            answer = self._api.get(self._root + _LOOKUP, query, allow=_ABSENT)
        return _object(answer) if answer.status == 200 else None

    def _webfinger(self, name: Author) -> tuple[str, dict[str, str]]:
        host = name.handle.partition("@")[2]
        return f"{self._address(host)}/.well-known/webfinger", {"resource": f"acct:{name.handle}"}

    def _locate(self, author: Author) -> tuple[str, str]:
        """The name and server to look up. @example.com may be any web site, with its server at social.example.com."""
        finger = _Finger.of(self._api.get(*self._webfinger(author), allow=(400, *_ABSENT, *_CLOSED), anonymous=True))
        name, _, host = author.handle.partition("@")
        if finger.actor is None:
            return name, host
        return (finger.subject or author).handle.partition("@")[0], urlsplit(finger.actor).netloc.lower()

    def _names(self, at_server: Author | None) -> tuple[Author, ...]:
        """WebFinger's subject, then the name under the server's host. None unless each is confirmed by its own host.

        Any server can claim any name, so, as in Mastodon itself, the subject's domain must lead back to the account.
        """
        if at_server is None or not self._root.startswith(self._address(at_server.handle.partition("@")[2]) + "/"):
            return ()
        with suppress(DraftcastError, *WRONG_SHAPE):  # the account keeps its name, and the next sync asks again
            subject, actor = _Finger.of(self._api.get_once(*self._webfinger(at_server)))
            if subject == at_server:
                return (at_server,)
            if subject and actor and _Finger.of(self._api.get_once(*self._webfinger(subject))).actor == actor:
                return subject, at_server
        return ()


def _object(answer: Fetched) -> dict[str, Any]:
    """Empty for a web page, or anything else that is no JSON object."""
    with suppress(UnavailableError, *WRONG_SHAPE):
        return dict(answer.json())
    return {}
