from datetime import timedelta

import pytest
from tests.plugins.making import posts
from tests.support.timelines import made_up_timeline

from draftcast.history import pages
from draftcast.history.fetching import Fetcher
from draftcast.history.native import parse_post
from draftcast.services.models.training import Training
from draftcast.services.models.versions import load_version
from draftcast.services.posts import linked_pages
from draftcast.services.posts.importing import import_posts
from draftcast.store.authors import list_authors


def article(subject):
    story = f"This report is about {subject}, and it explains at some length why {subject} matter. Subscribe. " * 4
    html = f"<html><body><nav><a href='/'>Homepage</a></nav><article><p>{story}</p></article></body></html>"
    return 200, {"Content-Type": "text/html"}, html


@pytest.fixture
def trusted(site, monkeypatch):
    monkeypatch.setattr(pages, "page_fetcher", lambda: Fetcher([site.url], max_bytes=10_000))
    return site


def fetch(app, *links):
    linked_pages.fetch_needs(app, {"pages"}, posts("look", urls=links))
    return app.scoring_context.pages(links)


def test_a_link_is_followed_to_its_article_once(app, trusted):
    trusted.answers = {"/short": (301, {"Location": "/story"}, ""), "/story": article("glaciers")}
    for _ in range(2):
        (page,) = fetch(app, f"{trusted.url}/short").values()
        assert page.url == f"{trusted.url}/story"
        assert "glaciers" in page.text
        assert "Homepage" not in page.text
    assert trusted.asked == ["/short", "/story"]


def test_a_bad_link_costs_only_its_own_page(app, trusted):
    inside = f"http://inside.test:{trusted.server_port}/secret"
    trusted.answers = {
        "/story": article("glaciers"),
        "/picture": (200, {"Content-Type": "image/png"}, "not text"),
        "/loop": (302, {"Location": "/loop"}, ""),
        "/huge": (200, {}, "x" * 20_000),
        "/inward": (302, {"Location": inside}, ""),
        "/secret": article("secrets"),
    }
    bad = [f"{trusted.url}/{path}" for path in ("gone", "loop", "huge", "inward")]
    found = fetch(app, *bad, inside, "www.nowhere.test", "http://[", f"{trusted.url}/story", f"{trusted.url}/picture")
    assert {link.rpartition("/")[2]: bool(page.text) for link, page in found.items()} == {
        "story": True,
        "picture": False,
    }
    assert "/secret" not in trusted.asked


def test_by_default_no_private_address_is_fetched(app, site):
    site.answers = {"/story": article("glaciers")}
    assert fetch(app, f"{site.url}/story") == {}
    assert site.asked == []


def test_a_dead_link_is_tried_again_only_later(app, trusted, monkeypatch):
    link = f"{trusted.url}/story"
    assert fetch(app, link) == {}
    trusted.answers = {"/story": article("glaciers")}
    assert fetch(app, link) == {}
    monkeypatch.setattr(linked_pages, "RETRY_DEAD_LINKS_AFTER", timedelta(minutes=-1))
    assert link in fetch(app, link)


def test_training_fetches_only_for_a_recipe_that_asks(app, trusted):
    subjects = ["glaciers", "forests", "rivers"] * 2
    trusted.answers = {f"/{number}": article(subject) for number, subject in enumerate(subjects)}
    timeline = [post | {"urls": [f"{trusted.url}/{int(post['id']) % 7}"]} for post in made_up_timeline(count=60)]
    import_posts(app, map(parse_post, timeline))
    with app.database.read() as connection:
        (author,) = list_authors(connection)
    Training(app, "sun-chan").personal(author.id)
    assert trusted.asked == []

    recipe = '{"name": "pages", "families": {"topics": {"sources": ["pages"]}}, "learner": {"name": "epsilon-svr"}}'
    (topics,) = load_version(app, Training(app, recipe).personal(author.id)).main_part.predictor.families
    assert topics.vocabulary_ == ["forests", "glaciers", "rivers"]  # the rest is on every page of the domain
    assert len(trusted.asked) == 7
