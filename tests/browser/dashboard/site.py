"""The dashboard served from the test's own process, where jobs run only when the test says so."""

import threading
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect
from tests.browser.chromium import PATIENCE
from tests.support.clients import client_for
from werkzeug.serving import make_server

from draftcast.jobs.running import run_next_job
from draftcast.services.people.roster import first_admin
from draftcast.services.people.sessions import sign_in_link
from draftcast.web.app import create_app


class Visitors:
    def __init__(self, browser):
        self.browser, self.contexts, self.faults = browser, [], []

    def arrive(self, address, **options):
        """A new browser, with no cookies, at this address."""
        host = urlsplit(address).netloc
        context = self.browser.new_context(base_url=f"http://{host}", **{"timezone_id": "UTC"} | options)
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda failure: self.faults.append(failure.error))
        context.on("console", self._note_refusal)
        context.on("request", lambda sent: urlsplit(sent.url).netloc in (host, "") or self.faults.append(sent.url))
        self.contexts.append(context)
        page = context.new_page()
        page.goto(address)
        return page

    def _note_refusal(self, line):
        if "Content Security Policy" in line.text and line.location["url"]:  # without one, it is axe's own doing
            self.faults.append(line.text)

    def leave(self):
        while self.contexts:
            self.contexts.pop().close()


class Site:
    def __init__(self, app, flask, url, visitors):
        self.app, self.url, self.visitors = app, url, visitors
        self.api = client_for(app, flask, admin=True)

    def visit(self, path, person=None, **options):
        """Signed in as the person, or else the admin."""
        page = self.visitors.arrive(sign_in_link(self.app, (person or first_admin(self.app)).id, self.url), **options)
        page.goto(path)
        return page

    def work(self):
        while run_next_job(self.app):
            pass

    def get(self, path):
        return self.api.get(f"/api/v1{path}").json

    def headline(self, text, author, **details):
        """What the pages should say of an ordinary post, by the API's score."""
        plain = {"has_media": False, "is_reply": False, "is_quote": False, "continues_thread": False}
        score = self.api.post("/api/v1/score", json={"text": text, "author": author} | plain | details).json["score"]
        return f"Likely to beat {min(99, max(1, int(score + 0.5)))}% of your recent posts"


@contextmanager
def served(app, visitors):
    flask = create_app(app)
    server = make_server("127.0.0.1", 0, flask, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    try:
        yield Site(app, flask, f"http://127.0.0.1:{server.port}", visitors)
    finally:
        visitors.leave()
        server.shutdown()
        server.server_close()


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()
    page.wait_for_load_state()


def confirm(page, name):
    press(page.get_by_role("dialog"), name)


def card(page, title):
    return page.get_by_role("region", name=title, exact=True)


def row(within, text):
    return within.get_by_role("row").filter(has_text=text)


def sees(within, text):
    expect(within.get_by_text(text).first).to_be_visible()


def download(page, start):
    with page.expect_download() as coming:
        start()
    return coming.value.path()
