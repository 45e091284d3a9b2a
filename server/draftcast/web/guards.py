"""What every request passes before its route: the Host check, credentials, CSRF, and limits of rate and size."""

import hashlib
import hmac
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import urlsplit

from flask import current_app, g, redirect, request
from werkzeug import Response
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge, Unauthorized

from draftcast.errors import ForbiddenError
from draftcast.services.accounts.naming import named_author
from draftcast.services.application import Application
from draftcast.services.people.access import Access, authenticate
from draftcast.services.writing.scoring import Scorers
from draftcast.store.authors import StoredAuthor
from draftcast.web.rates import RateLimit

View = TypeVar("View", bound=Callable[..., Any])

SESSION_COOKIE = "draftcast_session"
LOOPBACK = frozenset({"localhost", "127.0.0.1", "[::1]"})
MOST_BODY_BYTES = 1 << 20
WRONG_GUESSES_PER_MINUTE = 10  # of a code, link or password, from one address
SAFE_METHODS = frozenset({"GET", "HEAD", "OPTIONS"})


@dataclass
class Server:
    """What one web worker keeps between requests."""

    app: Application

    def __post_init__(self) -> None:
        settings = self.app.settings
        self.scorers = Scorers(self.app)
        self.requests = RateLimit(settings.requests_per_minute)
        self.guesses = RateLimit(WRONG_GUESSES_PER_MINUTE)
        public_host = urlsplit(settings.public_url or "").netloc
        self.hosts = LOOPBACK | {_without_port(host) for host in (public_host, *settings.allowed_hosts) if host}


def server() -> Server:
    found: Server = current_app.extensions["draftcast"]
    return found


def application() -> Application:
    return server().app


def caller() -> Access:
    access: Access = g.access
    return access


def granted_author(author: str) -> StoredAuthor:
    """The named author, if the caller may reach them."""
    return named_author(application(), author, caller())


def _marking(mark: str) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        setattr(view, mark, True)
        return view

    return decorate


public = _marking("is_public")
admin_only = _marking("is_admin_only")
takes_uploads = _marking("takes_uploads")


def guard() -> Response | None:
    current, view = server(), current_app.view_functions.get(request.endpoint or "")
    if _without_port(request.host) not in current.hosts:
        raise BadRequest("This server does not answer to that host name. Its admin can set DRAFTCAST_PUBLIC_URL.")
    if not (hasattr(view, "is_public") or (request.endpoint or "").endswith(".static")):
        access = _by_token(current.app) or signed_in()
        if access is None:
            if request.method == "GET" and not request.path.startswith("/api/"):
                return redirect("/sign-in")
            raise unauthorised("Sign in, or send a valid token as `Authorization: Bearer TOKEN`.")
        g.access = access
        current.requests.spend(access.credential_id)
        if hasattr(view, "is_admin_only"):
            access.require_admin()
    _limit_size(current.app.settings.max_upload_mb << 20 if hasattr(view, "takes_uploads") else MOST_BODY_BYTES)
    if "access" in g and caller().is_session and request.method not in SAFE_METHODS:
        _check_csrf()
    return None


def unauthorised(message: str) -> Unauthorized:
    return Unauthorized(message, www_authenticate=WWWAuthenticate("Bearer"))


def signed_in() -> Access | None:
    secret = request.cookies.get(SESSION_COOKIE)
    return authenticate(application(), "session", secret) if secret else None


def csrf_token() -> str:
    """Goes with a session's every change, as the header X-CSRF-Token or the form field csrf_token."""
    return hmac.new(request.cookies.get(SESSION_COOKIE, "").encode(), b"csrf", hashlib.sha256).hexdigest()


def on_loopback() -> bool:
    return _without_port(request.host) in LOOPBACK


def is_owner_at_the_machine() -> bool:
    """Whether the caller is an admin who runs the server for themselves, and so can reach its files and commands."""
    return caller().admin and on_loopback() and not application().settings.public_url


@contextmanager
def guessing() -> Iterator[None]:
    """Around a check of a secret, which raises if it is wrong. Only wrong ones count against the address."""
    server().guesses.spend(request.remote_addr)
    yield
    server().guesses.refund(request.remote_addr)


def _by_token(app: Application) -> Access | None:
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    return authenticate(app, "token", secret.strip()) if scheme.lower() == "bearer" else None


def _check_csrf() -> None:
    sent = request.headers.get("X-CSRF-Token") or request.form.get("csrf_token", "")
    if not hmac.compare_digest(sent.encode(errors="replace"), csrf_token().encode()):
        raise ForbiddenError("The page is out of date, or is another site's. Reload it and try again.")


def _limit_size(most_bytes: int) -> None:
    request.max_content_length = most_bytes
    if (request.content_length or 0) > most_bytes:
        raise RequestEntityTooLarge(f"The request is larger than the {most_bytes >> 20:,} MB allowed here.")


def _without_port(host: str) -> str:
    return (host if host.endswith("]") else host.rpartition(":")[0] or host).lower()
