"""The one HTTP client: public addresses only, at every redirect, within limits of time and size."""

import json
import os
import ssl
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future, wait
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit

import requests
import urllib3
from requests.adapters import HTTPAdapter
from requests.exceptions import ProxyError
from requests.utils import get_environ_proxies, select_proxy
from requests_hardened.ip_filter import InvalidIPAddress
from requests_hardened.ip_filter_adapter import IPFilterAdapter

from draftcast.errors import InvalidInputError, TooLargeError, UnavailableError
from draftcast.history.unreachable import BlockedError, silent, unreachable

MAX_REDIRECTS = 8
LOOK_UP_SECONDS = 0.5  # between calls of `meanwhile`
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
    """Safe to share among threads.

    `trusted` holds addresses that an admin set. Those servers alone may be private, and they alone are reached through
    the environment's proxy, which would resolve any other name out of the guard's sight. `meanwhile` is called before
    and during each wait, and may raise to end it.
    """

    def __init__(
        self,
        trusted: Iterable[str] = (),
        *,
        seconds: float = 30,
        max_bytes: int = 10_000_000,
        meanwhile: Callable[[], None] | None = None,
    ) -> None:
        self._trusted = {_origin(url) for url in trusted}
        self._seconds, self._max_bytes, self._meanwhile = seconds, max_bytes, meanwhile or (lambda: None)

    def get(self, url: str, params: Mapping[str, Any] | None = None, *, token: str | None = None) -> Fetched:
        """The answer, whatever its status. Raises RefusedAddressError, TooLargeError or UnavailableError."""
        return self._exchange(url, lambda: self._follow(url, params, token))

    def post(self, url: str, body: object, *, token: str | None = None) -> Fetched:
        """As `get`, sending JSON. It follows no redirect, so the body goes to this address alone."""

        def send() -> Fetched:
            deadline, secret = time.monotonic() + self._seconds, {"Authorization": f"Bearer {token}"} if token else {}
            request = requests.Request("POST", url, json=body, headers=_HEADERS | secret).prepare()
            with closing(self._adapter(url)) as adapter, self._send(adapter, request, url) as response:
                return Fetched(url, response.status_code, response.headers, self._body(url, response, deadline))

        return self._exchange(url, send)

    def _exchange(self, url: str, fetch: Callable[[], Fetched]) -> Fetched:
        answer: Future[Fetched] = Future()

        def work() -> None:
            try:
                answer.set_result(fetch())
            except Exception as error:
                answer.set_exception(error)

        # Socket timeouts restart with every byte; only waiting on a thread bounds the whole exchange.
        self._meanwhile()
        deadline = time.monotonic() + self._seconds
        threading.Thread(target=work, daemon=True).start()
        while (left := deadline - time.monotonic()) > 0 and wait([answer], min(left, LOOK_UP_SECONDS)).not_done:
            self._meanwhile()
        try:
            return answer.result(0)
        except (TimeoutError, requests.Timeout, urllib3.exceptions.TimeoutError):
            raise silent(_host(url), self._seconds) from None
        except InvalidIPAddress:
            raise RefusedAddressError(
                f"{_host(url)} leads to a private address. Check it, or ask an admin to vouch for the server."
            ) from None
        except ValueError:
            raise RefusedAddressError("That is not a web address. Give one that starts with https://.") from None
        except (OSError, urllib3.exceptions.HTTPError) as error:
            past_proxy = _origin(url) not in self._trusted and bool(select_proxy(url, get_environ_proxies(url)))
            raise unreachable(_host(url), error, past_proxy=past_proxy) from None

    def _follow(self, url: str, params: Mapping[str, Any] | None, token: str | None) -> Fetched:
        deadline, home = time.monotonic() + self._seconds, _origin(url)
        for _ in range(MAX_REDIRECTS + 1):
            secret = {"Authorization": f"Bearer {token}"} if token and _origin(url) == home else {}
            request = requests.Request("GET", url, params=params, headers=_HEADERS | secret).prepare()
            url, params = request.url or url, None
            # No Session: it would read a redirect's body without limit, and send ~/.netrc passwords.
            with closing(self._adapter(url)) as adapter, self._send(adapter, request, url) as response:
                if not response.is_redirect:
                    return Fetched(url, response.status_code, response.headers, self._body(url, response, deadline))
                url = urljoin(url, response.headers["Location"])
        raise UnavailableError(f"{_host(url)} redirects more than {MAX_REDIRECTS} times. Check the address.")

    def _adapter(self, url: str) -> HTTPAdapter:
        scheme, host = _origin(url)
        if scheme not in ("http", "https"):
            raise ValueError(scheme)
        return HTTPAdapter() if (scheme, host) in self._trusted else IPFilterAdapter(is_https_proto=scheme == "https")

    def _send(self, adapter: HTTPAdapter, request: requests.PreparedRequest, url: str) -> requests.Response:
        proxies = get_environ_proxies(url) if _origin(url) in self._trusted else {}
        verify = _authorities() if url.startswith("https:") else True
        try:
            return adapter.send(request, stream=True, timeout=self._seconds, verify=verify, proxies=proxies)
        except (ValueError, TypeError) as error:  # a malformed address
            raise (ProxyError() if select_proxy(url, proxies) else error) from None

    def _body(self, url: str, response: requests.Response, deadline: float) -> bytes:
        body = bytearray()
        while chunk := response.raw.read1(65_536, decode_content=True):
            body += chunk
            if len(body) > self._max_bytes:
                raise TooLargeError(f"{_host(url)} sent more than {self._max_bytes:,} bytes.")
            if time.monotonic() > deadline:
                raise TimeoutError
        return bytes(body)


def _authorities() -> str | bool:
    """The certificates that the environment names, else the system's, else those that come with `requests`."""
    for variable in ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        if path := os.environ.get(variable):
            if not Path(path).exists():
                raise BlockedError(f"{variable} names no file. Ask an admin to mend it.")
            return path
    return ssl.get_default_verify_paths().cafile or True


def _origin(url: str) -> tuple[str, str]:
    parts = urlsplit(url)
    return parts.scheme, parts.netloc.lower()


def _host(url: str) -> str:
    return urlsplit(url).hostname or "The server"
