"""Opens every page. `visitors` fails on a script's error, and on any load from another host."""

import pytest
from playwright.sync_api import expect
from tests.browser.chromium import accessibility_faults
from tests.browser.dashboard.site import sees
from tests.support.stores import trained_author
from tests.support.timelines import STRONG

from draftcast.services.accounts.naming import author_to_grant
from draftcast.services.people.roster import add_person
from draftcast.services.people.tokens import create_token
from draftcast.services.queue.training import enqueue_training

AUTHOR = "mastodon:a_rather_long_name_for_an_account@social.example"
# Each page, and what it says once it has loaded: empty, then full.
PAGES = {
    "/": ("Add your posts", "Personal"),
    "/add": ("Import files",) * 2,
    "/write": ("Write a draft to see its score", "What moves the score"),
    "/compare": ("Write a draft to see its score", "Likely to beat"),
    "/across": ("You have no accounts yet", "Likely to beat"),
    "/plan": ("Your drafts",) * 2,
    "/extension": ("No browser is paired",) * 2,
    "/profile": ("Signed in as",) * 2,
    f"/accounts/{AUTHOR}": ("No original post", "free tickets"),
    f"/accounts/{AUTHOR}/results": ("No results yet", "A summary to forward"),
    f"/accounts/{AUTHOR}/posts": ("no posts yet", "1 to 25 of"),
    f"/accounts/{AUTHOR}/model": ("no model of its own", "best-scored fifth"),
    f"/accounts/{AUTHOR}/settings": ("is not connected",) * 2,
    "/admin": ("No jobs", "Queued"),
    "/admin/people": ("No password yet", "Laptop"),
    "/admin/system": ("is up to date",) * 2,
    "/nowhere": ("There is nothing here",) * 2,
    "/sign-in?link=expired": ("That link has been used",) * 2,
}


@pytest.mark.parametrize(("full", "scheme", "width"), [(False, "light", 1280), (True, "dark", 360)])
def test_every_page_is_accessible_and_fits_the_screen(site, full, scheme, width):
    author = author_to_grant(site.app, AUTHOR)
    if full:
        enqueue_training(site.app, trained_author(site.app, AUTHOR, count=120))
        create_token(site.app, "Laptop", person_id=add_person(site.app, "ann", authors=[str(author)]).id)
    page = site.visit("/", color_scheme=scheme, viewport={"width": width, "height": 800})
    for path, said in PAGES.items():
        if "sign-in" in path:
            page.context.clear_cookies()
        page.goto(path)
        if full and path in ("/write", "/compare", "/across"):
            page.locator("textarea").first.fill(STRONG)
        expect(page.locator(".loading")).to_have_count(0)
        sees(page.locator("main"), said[full])
        assert accessibility_faults(page) == [], path
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path


def test_the_walk_names_every_template(site):
    parts = {"layout", "parts", "writing", "failure", "follow-link", "home", "insights", "training"}  # not in a path
    parts |= {"summary", "autostart"}  # a download, and a part of two pages
    templates = site.api.application.jinja_env.list_templates()
    pages = {name.rpartition("/")[2].removesuffix(".html") for name in templates if not name.startswith("apiflask")}
    assert pages - parts <= {path.rpartition("/")[2].partition("?")[0] for path in PAGES}
