"""Each test ends by scoring a public draft in the same tab, which shows that the extension was listening."""

from playwright.sync_api import expect
from tests.browser.expectations import eventually, linger
from tests.browser.sites import BLUESKY, MASTODON, MASTODON_REDESIGN, X_CLASSIC, X_NEW, on_each

SECRET = "zebra"


def confide(tab, *boxes):
    for box in boxes:
        box.click()
        tab.type(SECRET)
    linger(tab.page)


def score_in_public(tab, relay):
    tab.rewrite("Hello all")
    eventually(tab.page, lambda: relay.drafts("Hello all"))


@on_each(X_CLASSIC, X_NEW)
def test_messages_and_searches_on_x_send_nothing(extension, relay, site):
    tab = extension.visit(site, "/messages")
    confide(tab, tab.editor)
    tab.press("Home")
    confide(tab, tab.page.get_by_label("Search"), tab.page.get_by_label("Message"))
    tab.page.goto(site.url("/explore") + "#drawer")
    confide(tab, tab.page.locator("#drawer").get_by_label("Post text"))
    tab.editor = tab.page.get_by_role("main").get_by_label("Post text")
    score_in_public(tab, relay)
    assert not relay.saw(SECRET)


def test_an_image_description_sends_nothing(extension, relay):
    tab = extension.compose(X_NEW)
    tab.press("Add image")
    confide(tab, tab.page.get_by_label("Image description"))
    score_in_public(tab, relay)
    assert not relay.saw(SECRET)


def test_messages_and_searches_on_bluesky_send_nothing(extension, relay):
    tab = extension.visit(BLUESKY)
    confide(tab, tab.page.get_by_label("Search"), tab.page.get_by_label("Message"))
    tab.press(BLUESKY.opener)
    score_in_public(tab, relay)
    assert not relay.saw(SECRET)


def test_private_mentions_searches_and_notes_on_mastodon_send_nothing(extension, relay):
    tab = extension.visit(MASTODON)
    confide(tab, tab.page.get_by_label("Search"), tab.page.get_by_label("Private note"))
    tab.page.get_by_label("Audience").select_option("Private mention")
    confide(tab, tab.editor)
    expect(tab.badges).to_have_count(0)
    tab.rewrite("")
    tab.page.get_by_label("Audience").select_option("Quiet public")
    score_in_public(tab, relay)
    assert not relay.saw(SECRET)
    assert not relay.saw("own-secret")


@on_each(MASTODON, MASTODON_REDESIGN)
def test_a_draft_that_may_not_be_public_is_sent_only_on_request(extension, relay, site):
    tab = extension.visit(site)
    tab.page.get_by_label("Audience").select_option("Followers")
    confide(tab, tab.editor)
    tab.badge.click()
    linger(tab.page)
    assert not relay.saw(SECRET)

    tab.press("Score it")
    expect(tab.panel).to_contain_text("Likely to beat")
    tab.press("Close advice")
    expect(tab.badge).to_contain_text("Not sent")
    tab.type(" crossing")
    linger(tab.page)
    assert tab.observed("text") == f"{SECRET} crossing"
    assert not relay.saw("crossing")

    tab.badge.click()
    tab.press("Score it")
    tab.page.get_by_label("Audience").select_option("Private mention")
    tab.editor.fill("okapi")
    linger(tab.page)
    assert not relay.saw("okapi")


def test_a_public_draft_that_opens_with_a_mention_waits_for_the_click(extension, relay):
    tab = extension.compose(MASTODON, f" @bob {SECRET}")
    expect(tab.badge).to_contain_text("Not sent")
    linger(tab.page)
    tab.rewrite("Thanks, @bob")
    eventually(tab.page, lambda: relay.drafts("Thanks, @bob"))
    tab.rewrite("@bob Hello")
    tab.badge.click()
    tab.press("Score it")
    eventually(tab.page, lambda: relay.drafts("@bob Hello"))
    assert not relay.saw(SECRET)


def test_the_redesign_is_public_by_its_label_in_any_language(extension, relay):
    tab = extension.visit(MASTODON_REDESIGN, language="de")
    tab.page.get_by_label("Audience").select_option("Quiet public")
    score_in_public(tab, relay)

    tab = extension.compose(MASTODON_REDESIGN, "Unknown words", language="made-up")
    expect(tab.badge).to_contain_text("Not sent")
    tab.press("Olla")
    eventually(tab.page, lambda: relay.drafts("Unknown words"))
    tab.page.reload()
    tab.rewrite("Learned words")
    eventually(tab.page, lambda: relay.drafts("Learned words"))
    tab.page.get_by_label("Audience").select_option("Followers")
    tab.press("Fenni")
    confide(tab, tab.editor)
    assert not relay.saw(SECRET)


def test_a_paused_site_sends_nothing_until_it_is_resumed(extension, relay):
    tab = extension.compose(X_NEW, "Hi")
    tab.badge.click()
    tab.press("Pause on x.com")
    expect(tab.page.locator("draftcast-overlay")).to_have_count(0)
    confide(tab, tab.editor)
    tab.rewrite("")
    extension.page("options").get_by_role("checkbox", name="x.com").check()
    score_in_public(tab, relay)
    assert not relay.saw(SECRET)


def test_the_token_is_not_in_the_storage_that_content_scripts_can_read(extension):
    page = extension.page("options")
    token = page.evaluate("import('/shared/pairing.js').then((module) => module.readPairing())")["token"]
    stored = page.evaluate("Promise.all(['local', 'sync', 'session'].map((area) => chrome.storage[area].get()))")
    assert MASTODON.host in str(stored)
    assert token not in str(stored)
