from dataclasses import replace

import pytest
from playwright.sync_api import expect
from tests.browser.expectations import eventually, expect_score, linger, shown_score
from tests.browser.sites import BLUESKY, MASTODON, MASTODON_REDESIGN, SITES, X_CLASSIC, X_NEW, on_each
from tests.support.timelines import STRONG, WEAK


def sent(tab, relay, text, **details):
    """Waits for a request to score this text with these details."""
    return eventually(tab.page, lambda: [draft for draft in relay.drafts(text) if details.items() <= draft.items()])


@on_each(*SITES, MASTODON_REDESIGN)
def test_the_text_account_and_media_are_read_as_written(extension, relay, site):
    text = "One 🙂\n\n  two & <b>\nthree "
    tab = extension.compose(site)
    tab.page.keyboard.type(text)
    sent(tab, relay, text, author=site.author, has_media=False, is_reply=False, is_quote=False)
    tab.press("Add image")
    sent(tab, relay, text, has_media=True)
    assert tab.observed("text") == text


@on_each(X_CLASSIC, X_NEW, BLUESKY)
def test_replies_and_quotes_are_told_apart_in_dialogs(extension, relay, site):
    tab = extension.visit(site)
    for purpose in ("Reply", "Quote"):
        tab.press(purpose)
        tab.editor.click()
        tab.type(purpose)
        sent(tab, relay, purpose, is_reply=purpose == "Reply", is_quote=purpose == "Quote", has_media=False)
        tab.page.keyboard.press("Escape")
        expect(tab.badges).to_have_count(0)


@on_each(MASTODON, MASTODON_REDESIGN)
def test_replies_and_quotes_are_told_apart_on_mastodon(extension, relay, site):
    tab = extension.compose(site, WEAK)
    for purpose in ("Reply", "Quote"):
        tab.press(purpose)
        sent(tab, relay, WEAK, is_reply=purpose == "Reply", is_quote=purpose == "Quote", has_media=False)


def test_a_mastodon_account_is_found_under_its_servers_name(extension, relay):
    """As when only its archive was imported, which does not know the account's domain."""
    tab = extension.compose(replace(MASTODON, author="mastodon:made_up@domain.example"), WEAK)
    sent(tab, relay, WEAK, author=MASTODON.author)


@on_each(X_CLASSIC, BLUESKY, MASTODON)
def test_a_reply_to_ones_own_post_continues_its_thread(extension, relay, site):
    tab = extension.visit(site, answering=site.author.partition(":")[2].partition("@")[0])
    for start in ("Open a post", "Reply") if site is X_CLASSIC else ("Reply",):
        tab.press(start)
        tab.rewrite(start)
        sent(tab, relay, start, continues_thread=True, is_reply=False)


def test_what_a_quoted_post_holds_is_not_the_drafts_on_bluesky(extension, relay):
    card = "https://own.example/"
    tab = extension.compose(BLUESKY, WEAK, card=card)
    sent(tab, relay, WEAK, urls=[card], is_quote=False)
    tab.press("Add another post")
    linger(tab.page)
    assert not any(draft["is_quote"] for draft in relay.drafts(WEAK))
    tab.page.keyboard.press("Escape")
    tab.press("Quote")
    tab.rewrite(STRONG)
    sent(tab, relay, STRONG, urls=[card], is_quote=True, has_media=False)
    tab.press("Add image")
    sent(tab, relay, STRONG, is_quote=True, has_media=True)
    assert not relay.saw("quoted.example")


def test_the_account_is_remembered_where_x_is_too_narrow_to_show_it(extension, relay):
    def sign_in_as(number):
        extension.context.add_cookies([{"name": "twid", "value": f"u%3D{number}", "url": "https://x.com"}])

    sign_in_as(1)
    tab = extension.visit(X_NEW)
    linger(tab.page)
    tab.page.set_viewport_size({"width": 500, "height": 800})
    for text in ("Narrowed", "Loaded narrow"):
        expect(tab.page.get_by_role("link", name="@made_up")).to_have_count(0)
        tab.rewrite(text)
        sent(tab, relay, text, author=X_NEW.author)
        tab.page.reload()
    sign_in_as(2)
    tab.page.reload()
    tab.rewrite("Someone else")
    assert "author" not in sent(tab, relay, "Someone else")[-1]


def test_a_reply_without_a_model_for_replies_shows_no_number(extension):
    tab = extension.compose(MASTODON, WEAK)
    tab.press("Reply")
    expect(tab.badge).to_have_accessible_name("Draftcast: No score for this kind of post yet")
    tab.badge.click()
    expect(tab.panel).to_contain_text("Replies are scored against your own")


@on_each(X_CLASSIC, X_NEW, BLUESKY)
def test_each_part_of_a_thread_has_its_own_badge(extension, server, relay, site):
    tab = extension.compose(site, STRONG)
    tab.press("Add another post")
    tab.editor.click()
    tab.type(WEAK)
    tab.press("Add image")
    sent(tab, relay, WEAK, continues_thread=True, has_media=True)
    expect(tab.badges).to_have_count(2)
    expect_score(tab.badges.first, shown_score(server, site, STRONG))
    assert not any(draft["has_media"] or draft["continues_thread"] for draft in relay.drafts(STRONG))


@on_each(X_CLASSIC, X_NEW)
def test_it_survives_dialogs_and_navigation(extension, relay, site):
    tab = extension.compose(site, STRONG)
    expect(tab.badge).to_be_visible()
    tab.press("New post")
    expect(tab.badges).to_have_count(0)
    tab.page.keyboard.press("Escape")
    expect(tab.badge).to_be_visible()
    tab.press("Open a post")
    expect(tab.page.locator("draftcast-overlay")).to_have_count(0)
    tab.editor.click()
    tab.type("Agreed")
    sent(tab, relay, "Agreed", is_reply=True)


def test_a_late_answer_to_an_earlier_text_is_dropped(extension, server, relay):
    late = relay.hold(WEAK)
    tab = extension.compose(X_NEW, WEAK)
    sent(tab, relay, WEAK)
    tab.editor.fill(STRONG)
    score = shown_score(server, X_NEW, STRONG)
    expect_score(tab.badge, score)
    late.set()
    linger(tab.page)
    assert tab.badge.text_content() == str(score)


@on_each(X_CLASSIC, X_NEW, BLUESKY)
def test_half_composed_input_is_not_scored(extension, relay, site):
    tab = extension.compose(site, "Hi ")
    sent(tab, relay, "Hi ")
    keyboard = extension.context.new_cdp_session(tab.page)
    keyboard.send("Input.imeSetComposition", {"text": "にほ", "selectionStart": 2, "selectionEnd": 2})
    linger(tab.page)
    keyboard.send("Input.insertText", {"text": "日本"})
    sent(tab, relay, "Hi 日本")
    assert not relay.saw("にほ")


def test_it_says_when_the_server_is_down_and_recovers_unasked(extension, server, relay):
    relay.down = True
    tab = extension.compose(X_NEW, STRONG)
    expect(tab.badge).to_contain_text("Server down")
    tab.badge.click()
    expect(tab.panel).to_contain_text(f"{relay.url} is not answering")
    relay.down = False
    expect_score(tab.badge, shown_score(server, X_NEW, STRONG))


@pytest.mark.parametrize(
    ("author", "why"), [("x:stranger", "no original posts on the server"), ("x:", "does not show which account")]
)
def test_a_score_that_is_not_personal_says_so(extension, author, why):
    tab = extension.compose(replace(X_NEW, author=author), STRONG)
    expect(tab.badge).to_contain_text("General")
    tab.badge.click()
    expect(tab.panel).to_contain_text(why)


def test_an_oversized_draft_gets_the_servers_reason(extension):
    tab = extension.compose(X_NEW)
    tab.editor.fill("a " * 12_501)
    tab.editor.scroll_into_view_if_needed()
    expect(tab.badge).to_contain_text("No score")
    tab.badge.click()
    expect(tab.panel).to_contain_text("shorten it to 25,000")


@on_each()
def test_it_follows_the_theme_and_covers_nothing_of_the_editor(extension, site):
    tab = extension.compose(site, STRONG, theme="dark")
    tab.advice()
    expect(tab.panel).to_have_css("color-scheme", "dark")
    tab.page.evaluate("document.documentElement.classList.remove('dark')")
    expect(tab.panel).to_have_css("color-scheme", "light")
    assert not overlap(tab.editor, tab.badge)
    for width in (1366, 700):
        tab.page.set_viewport_size({"width": width, "height": 900})
        eventually(tab.page, lambda: not overlap(tab.editor, tab.panel))
        expect(tab.panel).to_be_in_viewport(ratio=1)


def overlap(one, other):
    a, b = one.bounding_box(), other.bounding_box()
    return not (a and b) or all(
        a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in (("x", "width"), ("y", "height"))
    )
