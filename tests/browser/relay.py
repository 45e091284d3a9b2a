"""Stands between the extension and a real server, to see what is sent and to delay or change what comes back."""

import json
import threading
from collections import namedtuple

import requests
from tests.browser.sites import QuietHandler, serving

Sent = namedtuple("Sent", "route body")


class Relay:
    def __init__(self, server_url):
        self.server_url = server_url
        self.reset()

    def reset(self):
        self.sent = []
        self.down = False
        self.amendments = {}  # by route: a function from the request's body to fields that replace the server's
        self.statuses = {}  # by route: one that replaces the server's
        self.held = {}  # by text: an event that its answer waits for

    def hold(self, text):
        return self.held.setdefault(text, threading.Event())

    def suggest(self, text):
        """Makes the one suggestion for any draft a change to this text."""
        suggestion = {"kind": "cut", "text": "Reword it", "score": 80, "gain": 9, "evidence": "Why."}
        self.amendments["advice"] = lambda draft: {"suggestions": [suggestion | {"draft": draft | {"text": text}}]}

    def drafts(self, text):
        """The requests to score exactly this text."""
        return [body for route, body in self.sent if route == "score" and body["text"] == text]

    def saw(self, words):
        return words in json.dumps(self.sent, ensure_ascii=False)

    def listening(self):
        """A context manager that yields the port."""
        relay = self

        class Handler(QuietHandler):
            def do_POST(self):  # noqa: N802
                raw = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                route, body = self.path.removeprefix("/api/v1/"), json.loads(raw or "{}")
                if relay.down:
                    return
                relay.sent.append(Sent(route, body))
                url = relay.server_url + self.path
                response = requests.request(self.command, url, data=raw, headers=dict(self.headers), timeout=60)
                if gate := relay.held.get(body.get("text")):
                    gate.wait(60)
                answer = response.json() | relay.amendments.get(route, lambda _: {})(body)
                status = relay.statuses.get(route, response.status_code)
                self.answer(status, json.dumps(answer).encode(), {"Content-Type": "application/json"})

            def do_GET(self):  # noqa: N802
                self.do_POST()

        return serving(Handler)
