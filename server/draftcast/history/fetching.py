"""The one HTTP client: public addresses only, at every redirect, within limits of time and size."""

import json
import threading
import time
from collections.abc import Iterable, Mapping
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass
from typing import Any
from urllib.parse import urljoin, urlsplit

import requests
import urllib3
from requests.adapters import HTTPAdapter
from requests_hardened.ip_filter import InvalidIPAddress
from requests_hardened.ip_filter_adapter import IPFilterAdapter

from draftcast.errors import InvalidInputError, TooLargeError, UnavailableError

MAX_REDIRECTS = 8
_HEADERS = {"User-Agent": "Draftcast", "Accept-Encoding": "gzip"}


class RefusedAddressError(InvalidInputError):
    """The address is malformed, or not on the public web. Trying again will not help."""


@dataclass(frozen=True)
class Fetched:
    url: str  # after every redirect
    status: int
    headers: Mapping[str, str]  # in any letter case
    body: bytes

    def json(self) -> Any:
        try:
            return json.loads(self.body)
        except (ValueError, RecursionError):
            raise UnavailableError(f"{_host(self.url)} did not answer in JSON. Check the address.") from None


class Fetcher:
    """`trusted` holds addresses that an admin set: those servers alone may be private. Safe to share among threads."""

    def __init__(self, trusted: Iterable[str] = (), *, seconds: float = 30, max_bytes: int = 10_000_000) -> None:
        self._trusted = {_origin(url) for url in trusted}
        self._seconds, self._max_bytes = seconds, max_bytes

    def get(self, url: str, params: Mapping[str, Any] | None = None, *, token: str | None = None) -> Fetched:
        """The answer, whatever its status. Raises RefusedAddressError, TooLargeError or UnavailableError."""
        answer: Future[Fetched] = Future()

        def work() -> None:
            try:
                answer.set_result(self._follow(url, params, token))
            except Exception as error:
                answer.set_exception(error)

        # Socket timeouts restart with every byte; only waiting on a thread bounds the whole exchange.
        threading.Thread(target=work, daemon=True).start()
        try:
            return answer.result(self._seconds)
        except (TimeoutError, requests.Timeout, urllib3.exceptions.TimeoutError):
            raise UnavailableError(f"{_host(url)} did not answer within {self._seconds:g} seconds.") from None
        except InvalidIPAddress:
            raise RefusedAddressError(f"{_host(url)} leads to a private address, which is never fetched.") from None
        except ValueError:
            raise RefusedAddressError("That is not a web address. Give one that starts with https://.") from None
        except (OSError, urllib3.exceptions.HTTPError) as error:
            raise UnavailableError(f"{_host(url)} could not be reached ({type(error).__name__}).") from None

    def _follow(self, url: str, params: Mapping[str, Any] | None, token: str | None) -> Fetched:
        deadline, home = time.monotonic() + self._seconds, _origin(url)
        for _ in range(MAX_REDIRECTS + 1):
            secret = {"Authorization": f"Bearer {token}"} if token and _origin(url) == home else {}
            request = requests.Request("GET", url, params=params, headers=_HEADERS | secret).prepare()
            url, params = request.url or url, None
            # No Session: it would read a redirect's body without limit, and send ~/.netrc passwords.
            with closing(self._adapter(url)) as adapter, adapter.send(request, True, self._seconds) as response:
                if not response.is_redirect:
                    return Fetched(url, response.status_code, response.headers, self._body(url, response, deadline))
                url = urljoin(url, response.headers["Location"])
        raise UnavailableError(f"{_host(url)} redirects more than {MAX_REDIRECTS} times.")

    def _adapter(self, url: str) -> HTTPAdapter:
        scheme, host = _origin(url)
        if scheme not in ("http", "https"):
            raise ValueError(scheme)
        return HTTPAdapter() if (scheme, host) in self._trusted else IPFilterAdapter(is_https_proto=scheme == "https")

    def _body(self, url: str, response: requests.Response, deadline: float) -> bytes:
        body = bytearray()
        while chunk := response.raw.read1(65_536, decode_content=True):
            body += chunk
            if len(body) > self._max_bytes:
                raise TooLargeError(f"{_host(url)} sent more than {self._max_bytes:,} bytes.")
            if time.monotonic() > deadline:
                raise TimeoutError
        return bytes(body)


def _origin(url: str) -> tuple[str, str]:
    parts = urlsplit(url)
    return parts.scheme, parts.netloc.lower()


def _host(url: str) -> str:
    return urlsplit(url).hostname or "The server"
