import time

from playwright.sync_api import expect
from tests.browser.chromium import PATIENCE


def shown_score(server, site, text, **details):
    """The API's score for a plain post, rounded as the badge rounds it."""
    plain = {"has_media": False, "is_reply": False, "is_quote": False, "continues_thread": False}
    answer = server.api("POST", "/score", {"author": site.author, "text": text, **plain, **details}).json()
    return min(99, max(1, int(answer["score"] + 0.5)))


def expect_score(badge, score):
    expect(badge).to_have_text(str(score))


def eventually(page, condition):
    """The condition's first true value. Unlike sleeping, this lets Playwright handle the page's events."""
    deadline = time.monotonic() + PATIENCE / 1000
    while time.monotonic() < deadline:
        if value := condition():
            return value
        page.wait_for_timeout(50)
    raise AssertionError("The condition never held")


def linger(page):
    """Lets every timer that could send a draft run out, for tests that nothing is sent."""
    page.evaluate("async () => { for (let i = 0; i < 6; i++) await new Promise((done) => setTimeout(done, 100)); }")
