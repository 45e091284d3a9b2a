"""Each route. A request that starts a job is also timed until the queue is empty again."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

import requests
from lxml import html
from tests.support.programs import wait_for

from benchmarks.scale.bench import AUTHOR
from benchmarks.scale.interfaces.pages import is_page
from benchmarks.scale.interfaces.visit import DRAFT, REWRITE, Visit
from benchmarks.support.running import BenchmarkError
from draftcast.posts import MAX_DRAFT_CHARACTERS
from draftcast.web.app import create_app

API, OWN = "/api/v1", f"/api/v1/authors/{AUTHOR}"
REPEATS = 5
ASKED_LATER = ("/source", "/me/leaving")  # once there is a connected account, and a session
PASSWORD = "a made-up password"


class Routes:
    def __init__(self, visit: Visit) -> None:
        self.visit, self.product, self.asked = visit, visit.product, set[str]()
        self.rules, self.last = create_app().url_map, ""  # the name of the latest timing
        self.admin = self.caller(self.product.admin_token)
        self.settle()

    @staticmethod
    def caller(token: str | None = None) -> requests.Session:
        session = requests.Session()
        session.trust_env, session.headers = False, {"Authorization": f"Bearer {token}"} if token else {}
        return session

    def ask(
        self, line: str, body: object = None, *, note: str = "", by: Any = None, times: int = 1, **sent: Any
    ) -> Any:
        """`line` is a method and a path. Returns the answer's JSON, or else its bytes."""
        method, path = line.split()
        rule, _ = self.rules.bind("").match(urlsplit(path).path, method, return_rule=True)
        self.asked.add(name := f"{method} {rule}")
        self.last = f"{method} {rule.rule.removeprefix(API)}{note and ', '}{note}"
        with self.visit.timing(self.last, times):
            for _ in range(times):
                answer = (by or self.admin).request(method, self.product.url + path, json=body, timeout=600, **sent)
        if not answer.ok:
            raise BenchmarkError(f"{name} answered {answer.status_code}: {answer.text[:300]}")
        is_json = answer.content and answer.headers["Content-Type"] == "application/json"
        return answer.json() if is_json else answer.content

    def ask_again(self, line: str, body: object = None, note: str = "", **sent: Any) -> None:
        """The first time, which loads what the route needs, and then later times."""
        self.ask(line, body, note=f"{note}, first".lstrip(", "), **sent)
        self.ask(line, body, note=note, times=REPEATS if self.visit.timings[self.last].seconds < 0.3 else 1, **sent)

    def ask_for_job(self, line: str, body: object = None, **sent: Any) -> Any:
        answer = self.ask(line, body, **sent)
        with self.visit.timing(f"{self.last}: its jobs"):
            self.settle()
        if failed := self.product.api("GET", "/jobs?state=failed&cancelled=false").json():
            raise BenchmarkError(f"A job of {line} failed: {failed[0]['message']}")
        return answer

    def settle(self) -> None:
        def is_idle() -> bool:
            return not any(self.product.api("GET", f"/jobs?state={state}").json() for state in ("queued", "running"))

        wait_for(is_idle, 600, "the queue to empty")

    def sign_in(self, session: requests.Session) -> None:
        """Sends the token that the pages do."""
        page = html.fromstring(session.get(f"{self.product.url}/profile").content)
        session.headers["X-CSRF-Token"] = page.xpath("string(//meta[@name='csrf-token']/@content)")

    def everything(self) -> Iterator[str]:
        for rule in self.rules.iter_rules():
            if not is_page(rule):
                yield from (f"{method} {rule}" for method in rule.methods - {"HEAD", "OPTIONS"})

    def time_reading(self) -> None:
        """Those that need nothing but the author, which takes in any new one, and then those that take drafts."""
        for line in self.everything():
            own = line.replace("<author>", str(AUTHOR))
            if own.startswith("GET") and "<" not in own and not own.endswith(ASKED_LATER):
                self.ask_again(own)
        longest = DRAFT | {"text": " ".join(self.visit.bench.drafts(1000))[:MAX_DRAFT_CHARACTERS]}
        for route in "score", "advice":
            self.ask_again(f"POST {API}/{route}", DRAFT)
            self.ask(f"POST {API}/{route}", longest, note="the longest draft")
        self.ask_again(f"POST {API}/compare", {"a": DRAFT, "b": DRAFT | {"text": REWRITE}})
        self.ask_again(f"POST {API}/rewrites", DRAFT | {"candidates": self.visit.candidates}, "candidates")
        self.ask(f"POST {API}/rewrites", DRAFT, note="language model")
        self.ask(f"GET {OWN}/posts?search=people&sort=likes", note="searched and sorted")
        self.ask(f"GET {OWN}/results?limit=1000", note="a thousand")
        self.ask("GET /extension.zip")
        plan, form = {"file": ("plan.csv", self.visit.plan.read_bytes())}, {"author": str(AUTHOR), "days": 28}
        self.ask(f"POST {API}/plans/scores", files=plan, data=form)
        self.ask(f"POST {API}/plans/scores", files=plan, data=form | {"suggestions": "false"}, note="no suggestions")
        self.ask(f"POST {API}/plans/spreadsheet", files=plan, data=form)

    def time_changes(self) -> None:
        self._change_posts()
        self._change_models()
        self._change_people()
        backup = self.ask(f"GET {API}/backup")
        self.ask(f"PUT {API}/backup", data=backup)
        self.visit.expect(self.everything(), self.asked)

    def _change_posts(self) -> None:
        self.ask_for_job(f"POST {API}/imports", files={"files": self.visit.new_posts("uploader").read_bytes()})
        self.ask(f"DELETE {API}/authors/x:uploader")
        self.ask_for_job(f"POST {API}/demo", {"time_zone": "UTC"})
        for note, network in self.visit.networks.items():
            account = f"{API}/authors/{network.name}"
            connection = {"account": network.name, "token": network.token, "accept_cost": True}
            self.ask_for_job(f"POST {API}/sources", connection, note=note)
            self.ask_for_job(f"POST {account}/sync", {}, note=note)
            self.ask(f"GET {account}/source")
            self.ask(f"DELETE {account}/source")

    def _change_models(self) -> None:
        self.ask_for_job(f"PATCH {OWN}", {"goal": "reposts"})
        self.ask_for_job(f"PATCH {OWN}/posts", {"keys": [post.id for post in self.visit.bench.timeline(50)]})
        self.ask_for_job(f"POST {OWN}/train", {})
        self.ask(f"POST {API}/models/{self.ask(f'GET {OWN}/models')['versions'][-1]['id']}/use")
        self.ask(f"PUT {API}/schedule", {"every_hours": None})
        self.product.ask(f"{OWN}/train", {})  # keeps the worker busy, so that the next job waits to be cancelled
        (job,) = self.ask(f"POST {API}/train", {"which": "network"})["jobs"]  # `draftcast train` has timed its work
        self.ask(f"GET {API}/jobs/{job}")
        self.ask(f"POST {API}/jobs/{job}/cancel")
        self.ask(f"POST {API}/jobs/{self.ask(f'POST {API}/jobs/{job}/retry')['job']}/cancel")
        self.settle()

    def _change_people(self) -> None:
        self.ask(f"POST {API}/tokens", {"author": str(AUTHOR)})
        self.ask(f"DELETE {API}/tokens/{max(token['id'] for token in self.ask(f'GET {API}/tokens'))}")
        gone, kept = (self.ask(f"POST {API}/people", {"name": name}) for name in ("Lee", "Max"))
        self.ask(f"GET {urlsplit(gone['link']).path}", by=self.caller(), allow_redirects=False)
        self.ask(f"DELETE {API}/people/{gone['id']}")
        person, own = f"{API}/people/{kept['id']}", self.caller()
        self.ask(f"PATCH {person}", {"admin": False})
        for method in "PUT", "DELETE":
            self.ask(f"{method} {person}/grants/{AUTHOR}")
        self.ask(f"POST {urlsplit(self.ask(f'POST {person}/link')['link']).path}", by=own, allow_redirects=False)
        self.sign_in(own)
        code = self.ask(f"POST {API}/pairing-codes", by=own)["code"]
        token = self.ask(f"POST {API}/pair", {"code": code}, by=self.caller())["token"]
        self.ask(f"POST {API}/unpair", by=self.caller(token))
        self.ask(f"PUT {API}/me/password", {"password": PASSWORD}, by=own)
        self.ask(f"DELETE {API}/session", by=own)
        self.ask(f"POST {API}/session", {"name": "Max", "password": PASSWORD}, by=own)
        self.sign_in(own)
        self.ask(f"GET {API}/me/leaving", by=own)
        self.ask(f"DELETE {API}/me", by=own)
