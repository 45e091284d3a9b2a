import pytest
from playwright.sync_api import sync_playwright
from tests.browser.chromium import chromium_with_extension, launch_chromium
from tests.browser.relay import Relay
from tests.browser.sites import BLUESKY, MASTODON, X_CLASSIC, stand_in_sites
from tests.support.deployment import Deployment
from tests.support.programs import RedisServer
from tests.support.timelines import made_up_timeline

FORGET_ALL_BUT_MASTODON = """chrome.storage.local.get().then(
    (stored) => chrome.storage.local.remove(Object.keys(stored).filter((key) => key !== "mastodon")))"""


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def chromium(playwright):
    """A browser without the extension."""
    with launch_chromium(playwright) as browser:
        yield browser


@pytest.fixture(scope="session")
def sites_port():
    with stand_in_sites() as port:
        yield port


def history(author, seed):
    """Made-up posts, of which those tagged #webinar flop, so that there is something to suggest."""
    posts = made_up_timeline(author, seed=seed)
    for post in posts[::4]:
        post.update(
            {count: post[count] // 4 for count in ("reposts", "replies", "likes")}, text=post["text"] + " #webinar"
        )
    return posts


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """gunicorn, Redis and an RQ worker, with an account on each network imported and then trained through the queue."""
    authors = [site.author for site in (X_CLASSIC, BLUESKY, MASTODON)]
    redis = RedisServer()
    redis.start()
    try:
        with Deployment(tmp_path_factory.mktemp("server"), redis_url=redis.url) as deployment:
            deployment.import_posts([post for seed, author in enumerate(authors) for post in history(author, seed)])
            deployment.start("worker", "web")
            for author in authors:
                deployment.train(author)
            yield deployment
    finally:
        redis.stop()


@pytest.fixture(scope="session")
def _relay(server):
    relay = Relay(server.url)
    with relay.listening() as port:
        relay.url = f"http://127.0.0.1:{port}"
        yield relay


@pytest.fixture
def relay(_relay):
    yield _relay
    _relay.reset()


@pytest.fixture(scope="session")
def _extension(playwright, sites_port, server, _relay, tmp_path_factory):
    permissions = ["clipboard-read", "clipboard-write"]
    folder = tmp_path_factory.mktemp("chromium")
    with chromium_with_extension(playwright, folder, sites_port, permissions=permissions) as extension:
        extension.pair(_relay.url, server.run("pair"))
        extension.add_mastodon()
        yield extension


@pytest.fixture
def extension(_extension, relay):
    """Chromium with the extension, paired with `server` by way of `relay`. No script may throw."""
    context, errors = _extension.context, []
    before = set(context.pages)

    def note(failure):
        errors.append(failure.error)

    context.on("weberror", note)
    yield _extension
    context.remove_listener("weberror", note)
    for page in set(context.pages) - before:
        page.close()
    _extension.worker.evaluate(FORGET_ALL_BUT_MASTODON)
    _extension.worker.evaluate("chrome.storage.session.clear()")
    assert errors == []
