"""A company's proxy and certificate authority, both the test's own and on loopback."""

import socket
import socketserver
import ssl
import threading
from contextlib import suppress

import pytest
import trustme
from tests.history.exports import START
from tests.history.stand_ins import Answer, Bluesky, Mastodon, X

from draftcast.errors import UnavailableError
from draftcast.history.fetching import Fetcher, RefusedAddressError
from draftcast.history.handles import parse_author
from draftcast.services.posts.connecting import connect
from draftcast.services.posts.syncing import sync

HOSTS = ("public.api.bsky.app", "api.x.com", "social.example")


class Tunnel(socketserver.StreamRequestHandler):
    """Every CONNECT leads to the one stand-in, whatever host it names."""

    def handle(self):
        head = b"".join(iter(self.rfile.readline, b"\r\n")).decode()
        self.server.asked.append(head)
        if self.server.site is None:
            self.wfile.write(b"HTTP/1.1 403 Forbidden\r\n\r\n")
            return
        with socket.create_connection(("127.0.0.1", self.server.site.port)) as onward:
            self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            threading.Thread(target=pipe, args=(self.connection, onward), daemon=True).start()
            pipe(onward, self.connection)


def pipe(source, target):
    with suppress(OSError):
        while data := source.recv(65_536):
            target.sendall(data)


@pytest.fixture
def proxy(network, monkeypatch):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Tunnel) as server:
        server.daemon_threads, server.asked, server.site = True, [], None
        port = network[1][server.server_address] = server.server_address[1]
        monkeypatch.setenv("HTTPS_PROXY", f"http://ann:pass-word@127.0.0.1:{port}")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def company(tmp_path):
    """Its authority's file, and the certificate that it shows for every site."""
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(*HOSTS).configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "company.pem")
    return str(tmp_path / "company.pem"), tls


@pytest.mark.parametrize(
    ("kind", "variable"), [(Bluesky, "REQUESTS_CA_BUNDLE"), (X, "SSL_CERT_FILE"), (Mastodon, "CURL_CA_BUNDLE")]
)
def test_the_networks_are_reached_through_the_proxy(make_app, serve, proxy, company, monkeypatch, kind, variable):
    app = make_app(mastodon_servers=("social.example=https://social.example",))
    site = proxy.site = serve(kind(), tls=company[1])
    site.publish(START)
    with pytest.raises(UnavailableError, match=r"not trusted.*REQUESTS_CA_BUNDLE"):
        connect(app, parse_author(site.name), token=site.token, accept_cost=True)
    monkeypatch.setenv(variable, company[0])
    assert sync(app, connect(app, parse_author(site.name), token=site.token, accept_cost=True)).added == 1
    assert all("Proxy-Authorization: Basic" in head and "Bearer" not in head for head in proxy.asked)
    assert not any(request.headers["Proxy-Authorization"] for request in site.requests)


def test_an_address_that_a_user_gave_never_goes_to_the_proxy(serve, network, proxy, company, monkeypatch):
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", company[0])
    network[0]["inside.example"] = "10.9.8.7"
    proxy.site = serve(tls=company[1])
    proxy.site.fail(Answer(302, headers={"Location": "https://inside.example/"}))
    fetcher = Fetcher(["https://api.x.com"])
    for url in ("https://inside.example/", "https://api.x.com/"):
        with pytest.raises(RefusedAddressError, match="private address"):
            fetcher.get(url)
    with pytest.raises(UnavailableError, match=r"was not found.*uses the proxy only for"):
        fetcher.get("https://social.example/")
    assert [head.split()[1] for head in proxy.asked] == ["api.x.com:443"]


def test_no_proxy_is_honoured(serve, network, proxy, company, monkeypatch):
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", company[0])
    monkeypatch.setenv("NO_PROXY", ".x.com")
    network[1]["api.x.com", 443] = serve(tls=company[1]).port
    assert (Fetcher(["https://api.x.com"]).get("https://api.x.com/").status, proxy.asked) == (404, [])


@pytest.mark.parametrize(
    ("variable", "value", "step"),
    [
        ("NO_PROXY", "", "check HTTPS_PROXY"),
        ("HTTPS_PROXY", "http://ann:pass-word@", "check HTTPS_PROXY"),
        ("HTTPS_PROXY", "gopher://ann:pass-word@127.0.0.1", "check HTTPS_PROXY"),
        ("REQUESTS_CA_BUNDLE", "nowhere.pem", "REQUESTS_CA_BUNDLE names no file"),
    ],
)
def test_a_refusal_or_a_wrong_setting_gives_the_next_step_and_no_password(proxy, monkeypatch, variable, value, step):
    monkeypatch.setenv(variable, value)
    with pytest.raises(UnavailableError, match=step) as failure:
        Fetcher(["https://api.x.com"]).get("https://api.x.com/")
    assert "pass-word" not in str(failure.value)
