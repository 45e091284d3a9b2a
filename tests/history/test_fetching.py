"""The guard on addresses. Names are faked, and every connection is routed to a stand-in: see conftest.py."""

import gzip
import json
import socket
import ssl
import subprocess

import pytest
from tests.history.stand_ins import DRIP, HANG, HANG_UP, Answer
from tests.support.programs import require

from draftcast.errors import TooLargeError, UnavailableError
from draftcast.history.fetching import Fetcher, RefusedAddressError

PUBLIC_ADDRESS = "11.22.33.44"


@pytest.fixture
def site(serve, network):
    """A stand-in that passes for http://site.example and http://other.example."""
    names, routes = network
    stand_in = serve()
    names["site.example"] = names["other.example"] = PUBLIC_ADDRESS
    routes[PUBLIC_ADDRESS, 80] = stand_in.port
    stand_in.faults["/page"] = Answer(200, {"ok": True})
    return stand_in


def redirect(to):
    return Answer(302, headers={"Location": to})


def test_redirects_are_followed_and_a_token_stays_at_home(site):
    site.fail(redirect("/moved"), redirect("http://other.example/page"))
    fetched = Fetcher().get("http://site.example/start", {"q": "a b"}, token="secret")
    assert (fetched.url, fetched.status, fetched.json()) == ("http://other.example/page", 200, {"ok": True})
    assert [request.headers["Authorization"] for request in site.requests] == ["Bearer secret"] * 2 + [None]
    assert [request.query for request in site.requests] == [{"q": "a b"}, {}, {}]


@pytest.mark.parametrize("address", ["127.0.0.1", "10.9.8.7", "100.64.0.9", "::1", "::ffff:10.9.8.7"])
def test_a_name_with_a_private_address_is_refused_at_any_redirect(site, network, address):
    network[0]["inside.example"] = address
    site.fail(redirect("http://inside.example/page"))
    for url in ("http://inside.example/page", "http://site.example/"):
        with pytest.raises(RefusedAddressError, match="private address"):
            Fetcher().get(url)
    assert len(site.requests) == 1


def test_only_the_trusted_server_may_be_private(site, serve):
    other = serve()
    fetcher = Fetcher([site.url])
    assert fetcher.get(f"{site.url}/page").status == 200
    site.fail(redirect(other.url))
    with pytest.raises(RefusedAddressError):
        fetcher.get(site.url)
    assert other.requests == []


@pytest.mark.parametrize("url", ["ftp://site.example/", "site.example", "http://[", "http://", ""])
def test_what_is_no_web_address_is_refused(url):
    with pytest.raises(RefusedAddressError, match="not a web address"):
        Fetcher().get(url)


@pytest.mark.parametrize("packed", [False, True])
def test_size_is_limited_after_unpacking(site, packed):
    body = b"a" * 100_000
    site.fail(Answer(200, gzip.compress(body), {"Content-Encoding": "gzip"}) if packed else Answer(200, body))
    with pytest.raises(TooLargeError):
        Fetcher(max_bytes=50_000).get("http://site.example/")


@pytest.mark.parametrize("fault", [HANG, DRIP])
def test_the_whole_exchange_is_limited_in_time(site, fault):
    site.fail(fault)
    with pytest.raises(UnavailableError, match="did not answer within"):
        Fetcher(seconds=0.3).get("http://site.example/")


@pytest.mark.parametrize(
    ("url", "step"),
    [
        ("http://site.example/cut", "failed. Check that"),
        ("http://site.example/loop", "redirects more than 8 times. Check the address"),
        ("http://nowhere.example/", "was not found. Check the spelling"),
        ("http://site.example:81/", "refused the connection. It may be down"),
    ],
)
def test_a_server_that_cannot_be_read_gives_the_next_step(site, network, url, step):
    site.faults |= {"/cut": HANG_UP, "/loop": redirect("/loop")}
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        network[1][PUBLIC_ADDRESS, 81] = deaf.getsockname()[1]
        with pytest.raises(UnavailableError, match=step):
            Fetcher().get(url)


def test_a_certificate_must_be_for_the_name_asked_for(serve, network, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=site.example".split()
    names = ["-addext", "subjectAltName=DNS:site.example", "-keyout", key, "-out", certificate]
    subprocess.run([require("openssl"), *request, *names], check=True, capture_output=True)
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(certificate))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    site = serve(tls=tls)
    network[0]["site.example"] = network[0]["other.example"] = PUBLIC_ADDRESS
    network[1][PUBLIC_ADDRESS, 443] = site.port
    site.faults["/"] = Answer(
        200, gzip.compress(json.dumps(list(range(99_999))).encode()), {"Content-Encoding": "gzip"}
    )
    assert Fetcher().get("https://site.example/").json()[-1] == 99_998
    with pytest.raises(UnavailableError, match=r"certificate of other\.example is not trusted"):
        Fetcher().get("https://other.example/")
