"""What the networks' APIs share: rate limits, retries, and the shape of a source."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import Any, Protocol
from urllib.parse import urlsplit

from draftcast.errors import InvalidInputError, UnavailableError
from draftcast.history.fetching import Fetched, Fetcher
from draftcast.history.findings import Account, Finding, LeftOut
from draftcast.history.times import parse_time
from draftcast.history.unreachable import BlockedError, turned_away
from draftcast.history.values import WRONG_SHAPE
from draftcast.posts import Author

USUAL_WAIT = timedelta(minutes=5)  # where a server throttles and does not say for how long
LONGEST_WAIT = timedelta(days=1)
_LIMIT_HEADERS = ("x-rate-limit-", "x-ratelimit-", "ratelimit-")  # X's, Mastodon's, Bluesky's


class RateLimitedError(UnavailableError):
    code = "rate_limited"

    def __init__(self, host: str, until: datetime) -> None:
        super().__init__(f"{host} allows no more requests until {until:%H:%M} UTC. Try again then.")
        self.until = until


class TokenError(InvalidInputError):
    code = "token_needed"


@dataclass(frozen=True)
class Profile:
    account: Account
    followers: int | None
    following: int | None
    posts: int | None
    note: str | None = None
    names: tuple[Author, ...] = ()  # all that the account's server and domain agree to call it


@dataclass(frozen=True)
class Page:
    findings: list[Finding]
    cursor: str | None  # None after the last page


class LiveSource(Protocol):
    """One account. Call `profile` first."""

    is_free: bool  # and lists the whole history, so that it may be read through now and then

    def profile(self, author: Author, account_id: str | None) -> Profile:
        """Found by its id where that is known, so that a rename is followed."""

    def page(self, author: Author, cursor: str | None, since: datetime | None) -> Page:
        """Posts, newest first. A source may leave out those before `since`."""

    def gone(self, post_ids: Sequence[str], repost_ids: Sequence[str]) -> Iterator[str]:
        """Of those that the feed no longer lists, the ones that are deleted, undone or private."""


@dataclass(frozen=True)
class Patience:
    answer_seconds: float = 30
    pauses: tuple[float, ...] = (1, 4, 15)  # in seconds, before each new try after a failure
    limit_seconds: float = 60  # the longest rate limit to sit out
    sleep: Callable[[float], None] = time.sleep
    meanwhile: Callable[[], None] | None = None  # called while an answer is awaited, and may raise


class Api:
    def __init__(
        self, trusted: Sequence[str], token: str | None, patience: Patience, *, takes_tokens: bool = True
    ) -> None:
        self._fetcher = Fetcher(trusted, seconds=patience.answer_seconds, meanwhile=patience.meanwhile)
        self._token, self._patience, self._takes_tokens = token, patience, takes_tokens
        self._wait: timedelta | None = None

    @property
    def has_token(self) -> bool:
        return bool(self._token)

    def get(
        self, url: str, params: Mapping[str, Any] | None = None, *, allow: Sequence[int] = (), anonymous: bool = False
    ) -> Fetched:
        """A 200, or a status in `allow`. Nothing that the server says goes into an error, as it might echo a token."""
        host, pauses = urlsplit(url).hostname or "The server", iter(self._patience.pauses)
        while True:
            self._sit_out(host)
            try:
                return self._try(host, url, params, allow, None if anonymous else self._token)
            except BlockedError:
                raise
            except UnavailableError:
                if (pause := next(pauses, None)) is None:
                    if self._wait is not None:
                        raise RateLimitedError(host, datetime.now(UTC) + self._wait) from None
                    raise
                if self._wait is None:
                    self._patience.sleep(pause)

    def get_once(self, url: str, params: Mapping[str, Any]) -> Fetched:
        """For what a sync can do without: any status, with no token and no second try."""
        return self._fetcher.get(url, params)

    def _try(
        self, host: str, url: str, params: Mapping[str, Any] | None, allow: Sequence[int], token: str | None
    ) -> Fetched:
        answer = self._fetcher.get(url, params, token=token)
        self._wait = _wait_asked(answer)
        if answer.status == 200 or answer.status in allow:
            return answer
        if answer.status in (408, 429) or answer.status >= 500:
            raise UnavailableError(f"{host} is failing just now (HTTP {answer.status}). Try again later.")
        if answer.status == 402:
            raise InvalidInputError(f"{host} wants payment (HTTP 402). Add credit to the developer account.")
        if answer.status == 407:
            raise BlockedError("The proxy wants a password (HTTP 407). Ask an admin to add it to the proxy's address.")
        if is_firewall(answer) or (answer.status in (401, 403) and not self._takes_tokens):
            raise turned_away(host, answer.status)
        if answer.status in (401, 403, 422) and self._takes_tokens:
            problem = "refused the token" if token else "shows nothing without a token"
            raise TokenError(f"{host} {problem} (HTTP {answer.status}). Connect the account with one that may read.")
        raise InvalidInputError(f"{host} refused the request (HTTP {answer.status}). Check the account's name.")

    def _sit_out(self, host: str) -> None:
        wait, self._wait = self._wait, None
        if wait is not None:
            if wait.total_seconds() > self._patience.limit_seconds:
                raise RateLimitedError(host, datetime.now(UTC) + wait)
            self._patience.sleep(wait.total_seconds())


def is_firewall(answer: Fetched) -> bool:
    """The APIs refuse in JSON."""
    return answer.status == 403 and not answer.body.lstrip().startswith(b"{")


def _wait_asked(answer: Fetched) -> timedelta | None:
    """After a refusal, or the last request allowed. Measured on the server's clock, not ours."""
    headers, refused = answer.headers, answer.status == 429
    spent = refused or any(headers.get(f"{prefix}remaining") == "0" for prefix in _LIMIT_HEADERS)
    resets = [headers.get("retry-after") if answer.status in (429, 503) else None]
    resets += [headers.get(f"{prefix}reset") for prefix in _LIMIT_HEADERS if spent]
    now = _moment(headers.get("date", "")) or datetime.now(UTC)
    for reset in filter(None, resets):
        until = now + timedelta(seconds=int(reset)) if reset.isdecimal() and len(reset) < 8 else _moment(reset)
        if until:
            return min(max(until - now, timedelta(0)) + timedelta(seconds=1), LONGEST_WAIT)
    return USUAL_WAIT if refused else None


def _moment(text: str) -> datetime | None:
    """An HTTP date, ISO 8601 (Mastodon) or Unix time (X and Bluesky)."""
    with suppress(ValueError, OverflowError):
        return parse_time(parsedate_to_datetime(text) if text.endswith("GMT") else text)
    return None


def readable(findings: Iterator[Finding]) -> list[Finding]:
    """One odd post must not stop every sync of its account."""
    try:
        return list(findings)
    except (InvalidInputError, *WRONG_SHAPE):
        return [LeftOut("not readable")]


@contextmanager
def blaming_network(network: str) -> Iterator[None]:
    try:
        yield
    except WRONG_SHAPE as error:
        raise UnavailableError(f"The answer is not what {network}'s API should give. Try again later.") from error
