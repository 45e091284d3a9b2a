"""Serves the stand-in sites under their real addresses, as the browser's only proxy. Any other host is refused."""

import ssl
import subprocess
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlencode

import pytest
import trustme
from tests.browser.tools import node_package

SOURCES = Path(__file__).with_name("stand_ins")
MASTODON_HOST = "mastodon.example"
HOSTS = ("x.com", "bsky.app", MASTODON_HOST)
PAGE = b"""<!doctype html><html lang="en"><meta charset="utf-8"><title>Stand-in</title>
<link rel="stylesheet" href="/page.css"><body><script src="/page.js"></script>"""
POLICY = "default-src 'self'; img-src blob:"  # at least as strict as the sites' own


@dataclass(frozen=True)
class Site:
    name: str
    host: str
    author: str
    client: str = ""
    opener: str = ""  # the button that opens a composer, where none is on the page

    def url(self, path="/home", **options):
        query = {"client": self.client, "handle": self.author.partition(":")[2]} | options
        return f"https://{self.host}{path}?{urlencode(query)}"


X_CLASSIC = Site("x-classic", "x.com", "x:made_up")
X_NEW = Site("x-new", "x.com", "x:made_up", client="new")
BLUESKY = Site("bluesky", "bsky.app", "bluesky:made-up.example", opener="New post")
MASTODON = Site("mastodon", MASTODON_HOST, f"mastodon:made_up@{MASTODON_HOST}")
MASTODON_REDESIGN = Site("mastodon-redesign", MASTODON_HOST, MASTODON.author, client="redesign")
SITES = (X_CLASSIC, X_NEW, BLUESKY, MASTODON)


class QuietHandler(BaseHTTPRequestHandler):
    def handle(self):
        with suppress(OSError):  # browsers hang up when they please
            super().handle()

    def answer(self, status, body, headers):
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serving(handler):
    """Yields the port, on loopback."""
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


def stand_in_sites():
    """A context manager that yields the proxy's port."""
    options = ["--bundle", "--minify", "--jsx=automatic", "--define:global=window", "--log-level=error"]
    esbuild = node_package("esbuild") / "bin" / "esbuild"
    script = subprocess.run([esbuild, SOURCES / "main.jsx", *options], stdout=subprocess.PIPE, check=True)
    files = {
        "/page.js": (script.stdout, "text/javascript"),
        "/page.css": ((SOURCES / "page.css").read_bytes(), "text/css"),
    }
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert(*HOSTS).configure_cert(tls)

    class Pages(QuietHandler):
        def do_GET(self):
            body, kind = files.get(self.path, (PAGE, "text/html"))
            self.answer(200, body, {"Content-Type": kind, "Content-Security-Policy": POLICY})

    class Proxy(QuietHandler):
        def do_CONNECT(self):
            if self.path.removesuffix(":443") not in HOSTS:
                self.send_error(403)
                return
            self.send_response(200)
            self.end_headers()
            with tls.wrap_socket(self.connection, server_side=True) as tunnel:
                Pages(tunnel, self.client_address, self.server)

    return serving(Proxy)


def on_each(*sites):
    return pytest.mark.parametrize("site", sites or SITES, ids=lambda site: site.name)
