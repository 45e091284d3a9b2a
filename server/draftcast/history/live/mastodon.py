"""A Mastodon account, asked of its home server, whose counts are the complete ones."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any
from urllib.parse import parse_qs, quote, urlsplit

from requests.utils import parse_header_links

from draftcast.errors import InvalidInputError, NotFoundError, UnavailableError
from draftcast.history.fetching import Fetched
from draftcast.history.handles import is_post_id
from draftcast.history.live.api import Api, Page, Profile, readable
from draftcast.history.networks.mastodon import PUBLIC_VISIBILITIES, account_of, from_status, public_count
from draftcast.history.values import WRONG_SHAPE
from draftcast.posts import Author

PAGE = 40
_ABSENT = (404, 410)
_CLOSED = (401, 403, 422)
_LOOKUP = "/accounts/lookup"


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
        found = found or self._look_up(name, self._web_host(author.handle, host) or host, homes)
        if not found or found.get("suspended"):
            raise NotFoundError(f"{host} has no active Mastodon account named {name}. Check the name and the server.")
        self._statuses = f"{self._root}/accounts/{quote(found['id'], safe='')}/statuses"
        account = account_of(found)._replace(author=author)
        counts = (public_count(found.get(f"{what}_count")) for what in ("followers", "following", "statuses"))
        moved = found.get("moved") and f"{author} has moved to {account_of(found['moved']).author}. Connect that too."
        return Profile(account, next(counts), next(counts), next(counts), moved or None)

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

    def gone(self, post_ids: Sequence[str]) -> Iterator[str]:
        for post_id in (post_id for post_id in post_ids if is_post_id("mastodon", post_id)):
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
        if homes and urlsplit(self._root).netloc not in [urlsplit(home).netloc.lower() for home in homes if home]:
            raise InvalidInputError("The account's domain no longer leads to its server, so its token was not sent.")
        if answer.status in _CLOSED and "error" in _object(answer):
            answer = self._api.get(self._root + _LOOKUP, query, allow=_ABSENT)
        return _object(answer) if answer.status == 200 else None

    def _web_host(self, handle: str, host: str) -> str | None:
        """A server may run at social.example.com and name its accounts @example.com, which may be any web site."""
        address, query = f"{self._address(host)}/.well-known/webfinger", {"resource": f"acct:{handle}"}
        answer = self._api.get(address, query, allow=(400, *_ABSENT, *_CLOSED), anonymous=True)
        links = _object(answer).get("links", ())
        return next((urlsplit(link["href"]).netloc.lower() for link in links if link["rel"] == "self"), None)


def _object(answer: Fetched) -> dict[str, Any]:
    """Empty for a web page, or anything else that is no JSON object."""
    with suppress(UnavailableError, *WRONG_SHAPE):
        return dict(answer.json())
    return {}
