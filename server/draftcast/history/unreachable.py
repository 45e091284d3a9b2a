"""Why a server could not be reached, and what to do about it."""

import socket
import ssl
from collections.abc import Iterator

import requests
from urllib3.util.ssl_match_hostname import CertificateError

from draftcast.errors import UnavailableError


class BlockedError(UnavailableError):
    """Asking again at once would only meet the same silence or refusal."""


def silent(host: str, seconds: float) -> BlockedError:
    return BlockedError(f"{host} did not answer within {seconds:g} seconds. It may be overloaded: try again later.")


def turned_away(host: str, status: int) -> BlockedError:
    return BlockedError(
        f"{host} turned Draftcast's machine away (HTTP {status}). No token would help. Try again later; if it goes "
        "on, ask an admin whether a VPN, proxy or firewall is the cause."
    )


def unreachable(host: str, error: BaseException, *, past_proxy: bool) -> UnavailableError:
    """`past_proxy`: this machine has a proxy, which was not used. No message names it, as it may hold a password."""

    def caused_by(*kinds: type[BaseException]) -> bool:
        return any(isinstance(cause, kinds) for cause in _causes(error))

    if caused_by(ssl.SSLCertVerificationError, CertificateError):
        return BlockedError(
            f"The certificate of {host} is not trusted. Check the address. If your company inspects web traffic, "
            "ask an admin to name its certificate in REQUESTS_CA_BUNDLE."
        )
    if caused_by(requests.exceptions.ProxyError):
        return UnavailableError(
            f"The proxy refused {host}, or could not be reached. Ask an admin to check HTTPS_PROXY and its rules."
        )
    if caused_by(socket.gaierror):
        message = f"{host} was not found. Check the spelling, and that Draftcast's machine is online."
    elif caused_by(ConnectionRefusedError):
        message = f"{host} refused the connection. It may be down: check the address, or try again later."
    else:
        message = f"The connection to {host} failed. Check that Draftcast's machine is online, or try again later."
    vouch = " Draftcast uses the proxy only for servers that an admin has named in its settings."
    return UnavailableError(message + (vouch if past_proxy else ""))


def _causes(error: BaseException | None) -> Iterator[object]:
    while error:
        yield from (error, *error.args)  # urllib3 hands some on as arguments
        error = error.__cause__ or error.__context__
