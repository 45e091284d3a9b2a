"""Loopback servers that answer as the three networks document, and misbehave on request."""

import json
import threading
from collections import namedtuple
from contextlib import suppress
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from tests.history import exports

Request = namedtuple("Request", "path query headers body", defaults=(None,))
Answer = namedtuple("Answer", "status body headers", defaults=({}, {}))
HANG, HANG_UP, DRIP = "hang", "hang up", "drip"


def webfinger(subject, actor=exports.ACTOR):
    return Answer(200, {"subject": f"acct:{subject}", "links": [{"rel": "self", "href": actor}]})


class StandIn:
    def __init__(self):
        self.requests = []
        self.faults = {}  # a request's number, or a path, and what to do instead of answering it
        self.stopping = threading.Event()

    def answer(self, request):
        return Answer(404, {"error": "Record not found"})

    def meet(self, request):
        fault = self.faults.get(len(self.requests)) or self.faults.get(request.path)
        self.requests.append(request)
        return fault or self.answer(request)

    def fail(self, *faults, after=0):
        """Let `after` more requests through, then meet each of the next with a fault."""
        self.faults |= dict(enumerate(faults, len(self.requests) + after))

    def start(self, tls=None):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self._server.stand_in, self.port = self, self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def stop(self):
        self.stopping.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.do_GET(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))

    def do_GET(self, body=None):
        stand_in, url = self.server.stand_in, urlsplit(self.path)
        query = {name: values if name == "uris" else values[0] for name, values in parse_qs(url.query).items()}
        with suppress(ConnectionError):
            self._send(stand_in.meet(Request(url.path, query, self.headers, body)), stand_in.stopping)

    def do_HEAD(self):
        self.do_GET()

    def _send(self, answer, stopping):
        if answer == HANG:
            stopping.wait()
        elif answer == DRIP:
            self.wfile.write(b"HTTP/1.1 200 OK\r\nSlow: ")
            while not stopping.wait(0.02):
                self.wfile.write(b"z")
        elif answer == HANG_UP:
            self.wfile.write(b'HTTP/1.1 200 OK\r\nContent-Length: 999\r\n\r\n{"feed": [')
        else:
            body = answer.body if isinstance(answer.body, bytes) else json.dumps(answer.body).encode()
            self.send_response_only(answer.status)
            for name, value in ({"Content-Length": len(body)} | answer.headers).items():
                self.send_header(name, value)
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(body)

    def log_message(self, *_):
        pass


class Network(StandIn):
    """One account, whose `posts` are listed newest first, at most `page_size` at a time."""

    page_size, followers, token = 20, 500, None

    def __init__(self):
        super().__init__()
        self.posts, self.unlisted = [], []

    def publish(self, at, text="A day in the garden", likes=3):
        """Returns the post's id as it will be stored."""
        self.posts.insert(0, self.make(at, text, likes))
        return self.id_of(self.posts[0])

    def delete(self, post_id):
        self.posts = [post for post in self.posts if self.id_of(post) != post_id]

    def id_of(self, post):
        return post["id"]

    def answer(self, request):
        if self.token and request.headers["Authorization"] != f"Bearer {self.token}":
            return Answer(401, {"error": f"Not valid: {request.headers['Authorization']}"})
        return self.route(request.path, request.query) or super().answer(request)

    def _page(self, posts, start, limit, most):
        assert 0 < int(limit) <= most
        end = start + min(int(limit), self.page_size)
        return posts[start:end], str(end) if end < len(posts) else None


class Bluesky(Network):
    handle, did = "ada.bsky.social", exports.DID
    make = staticmethod(exports.feed_item)

    @property
    def name(self):
        return f"bluesky:{self.handle}"

    def id_of(self, post):
        return post["post"]["uri"].rpartition("/")[2]

    def route(self, path, query):
        method = path.removeprefix("/xrpc/app.bsky.")
        if method == "feed.getPosts":
            assert len(query["uris"]) <= 25
            views = [item["post"] for item in self.posts + self.unlisted]
            return Answer(200, {"posts": [view for view in views if view["uri"] in query["uris"]]})
        if query["actor"] not in (self.handle, self.did):
            return Answer(400, {"error": "InvalidRequest", "message": "Profile not found"})
        if method == "actor.getProfile":
            return Answer(200, {"did": self.did, "handle": self.handle, "followersCount": self.followers})
        feed, cursor = self._page(self.posts, int(query.get("cursor", 0)), query["limit"], 100)
        return Answer(200, {"feed": feed} | ({"cursor": cursor} if cursor else {}))


class Mastodon(Network):
    name, account = "mastodon:ada@social.example", exports.ACCOUNT
    make = staticmethod(exports.status)
    subject = None

    def meet(self, request):
        """WebFinger is no part of the API, so it needs no token and is not counted."""
        if request.path != "/.well-known/webfinger":
            return super().meet(request)
        assert "Authorization" not in request.headers
        return webfinger(self.subject) if self.subject else Answer(404, b"")

    def route(self, path, query):
        account = self.account | {"followers_count": self.followers}
        if path == "/api/v1/accounts/lookup" and query["acct"] == account["acct"]:
            return Answer(200, account)
        if path == f"/api/v1/accounts/{self.account['id']}/statuses":
            older = [post for post in self.posts if int(post["id"]) < int(query.get("max_id", 2**63))]
            page, _ = self._page(older, 0, query["limit"], 40)
            link = page and f'<https://elsewhere.example{path}?max_id={page[-1]["id"]}>; rel="next"'
            return Answer(200, [post | {"account": account} for post in page], {"Link": link} if link else {})
        return next((Answer(200, p) for p in self.posts + self.unlisted if path == f"/api/v1/statuses/{p['id']}"), None)


class X(Network):
    handle, token, protected = "Ada", "x-secret-token", False
    make = staticmethod(exports.v2_post)

    @property
    def name(self):
        return f"x:{self.handle.lower()}"

    def route(self, path, query):
        if path in (f"/2/users/by/username/{self.handle.lower()}", "/2/users/77"):
            user = {"id": "77", "username": self.handle, "protected": self.protected}
            return Answer(200, {"data": user | {"public_metrics": {"followers_count": self.followers}}})
        if path == "/2/users/77/tweets":
            assert "exclude" not in query
            since = datetime.fromisoformat(query.get("start_time", "2010-11-06T00:00:00Z"))
            recent = [post for post in self.posts if datetime.fromisoformat(post["created_at"]) >= since]
            page, token = self._page(recent, int(query.get("pagination_token", 0)), query["max_results"], 100)
            meta = {"result_count": len(page)} | ({"next_token": token} if token else {})
            return Answer(200, {"meta": meta} | ({"data": page} if page else {}))
        standing = {post["id"] for post in self.posts + self.unlisted}
        absent = [name for name in query.get("ids", path).split(",") if name not in standing]
        problem = "https://api.x.com/2/problems/resource-not-found"
        return Answer(200, {"errors": [{"resource_id": name, "type": problem} for name in absent]})
