"""The settings page, the popup and the context menu."""

import pytest
from playwright.sync_api import expect
from tests.browser.chromium import accessibility_faults
from tests.browser.expectations import eventually, shown_score
from tests.browser.sites import BLUESKY, MASTODON, X_CLASSIC
from tests.support.timelines import STRONG, WEAK


@pytest.fixture
def unpaired(extension, server, relay):
    """The settings page after Unpair. The browser is paired again for the next test."""
    page = extension.page("options")
    tokens = len(server.api("GET", "/tokens").json())
    page.get_by_role("button", name="Unpair").click()
    expect(page.get_by_label("Pairing code")).to_be_visible()
    assert len(server.api("GET", "/tokens").json()) == tokens - 1, "Unpairing revokes the token"
    yield page
    relay.reset()
    pair = "async ([address, code]) => (await import('/shared/server.js')).pair(address, code)"
    page.evaluate(pair, [relay.url, server.run("pair")])


def test_pairing_names_what_is_wrong(unpaired, relay):
    def refusal(address):
        unpaired.get_by_label("Server address").fill(address)
        unpaired.get_by_label("Pairing code").fill("WRONG")
        unpaired.get_by_role("button", name="Pair", exact=True).click()
        return expect(unpaired.get_by_role("alert").first)

    refusal(relay.url).to_contain_text("wrong, used or expired")
    refusal("http://draftcast.example").to_contain_text("Use an https address")
    refusal("my server").to_contain_text("not a web address")
    relay.down = True
    refusal(relay.url).to_contain_text("is not answering")


def test_a_person_gets_a_general_score_for_anothers_account_and_none_once_revoked(extension, unpaired, server, relay):
    server.run("people", "invite", "guest")
    extension.pair(relay.url, server.run("pair", "--person", "guest"))
    tab = extension.compose(X_CLASSIC, STRONG)
    expect(tab.badge).to_contain_text("General")
    tab.advice()
    expect(tab.panel).to_contain_text("not among yours on the server")
    expect(tab.panel).not_to_contain_text("@made_up")

    (token,) = (each for each in server.api("GET", "/tokens").json() if each["person"] == "guest")
    server.api("DELETE", f"/tokens/{token['id']}").raise_for_status()
    tab.rewrite(WEAK)
    expect(tab.panel).to_contain_text("Pair it again")


def test_addresses_are_taken_as_people_type_them(extension):
    page = extension.page("privacy")
    read = """async ([name, typed]) => {
        const module = await import("/shared/addresses.js");
        return typed.map((each) => { try { return module[name](each); } catch { return null; } });
    }"""
    servers = {
        " 127.0.0.1:8765 ": "http://127.0.0.1:8765",
        "LOCALHOST:8765/": "http://localhost:8765",
        "http://127.0.0.1:8765/sign-in/abc": "http://127.0.0.1:8765",
        "Drafts.Example.org": "https://drafts.example.org",
        "http://localhost.example.org": None,
        "ftp://example.org": None,
    }
    hosts = dict.fromkeys(
        [
            "Example.Social ",
            "https://example.social/@ada/1",
            "@ada@example.social",
            "example.social/@ada@other.example",
        ],
        "example.social",
    ) | dict.fromkeys(["mastodon", "*.social", "a b.social", "@ada"])
    assert page.evaluate(read, ["serverAddress", list(servers)]) == list(servers.values())
    assert page.evaluate(read, ["mastodonHost", list(hosts)]) == list(hosts.values())


def test_removing_and_adding_a_mastodon_server_act_on_open_tabs(extension):
    tab = extension.compose(MASTODON, STRONG)
    expect(tab.badge).to_be_visible()
    options = extension.page("options")
    options.evaluate("chrome.permissions.remove = async () => true")  # the test copy's grant is not removable
    options.get_by_role("button", name=f"Remove {MASTODON.host}").click()
    expect(tab.page.locator("draftcast-overlay")).to_have_count(0)
    eventually(options, lambda: options.evaluate("chrome.scripting.getRegisteredContentScripts()") == [])
    tab = extension.compose(MASTODON, STRONG)
    extension.add_mastodon()
    expect(tab.badge).to_be_visible()


def test_the_popup_scores_pasted_text_for_the_chosen_account(extension, server):
    page = extension.page("popup")
    page.get_by_label("Account").select_option(MASTODON.author)
    page.get_by_label("Draft", exact=True).fill(WEAK)
    page.get_by_label("Media").check()
    score = shown_score(server, MASTODON, WEAK, has_media=True, is_quote=None)
    expect(page.get_by_role("heading", level=2)).to_have_text(f"Likely to beat {score}% of your recent posts")
    page.reload()
    expect(page.get_by_label("Account")).to_have_value(MASTODON.author)
    expect(page.get_by_label("Draft", exact=True)).to_have_value(WEAK)
    expect(page.get_by_label("Media")).to_be_checked()


def test_the_popup_pauses_the_site_in_the_current_tab(extension):
    popup = extension.page("popup")
    tab = extension.compose(MASTODON, STRONG)
    expect(tab.badge).to_be_visible()
    popup.reload()  # now behind the site's tab, as a real popup is over it
    popup.get_by_role("button", name="Pause").click()
    expect(tab.badges).to_have_count(0)
    popup.get_by_role("button", name="Resume").click()
    expect(tab.badge).to_be_visible()


def test_the_popup_says_when_it_finds_no_compose_box(extension):
    popup, tab = extension.page("popup"), extension.compose(BLUESKY, STRONG)
    expect(tab.badge).to_be_visible()
    # No driver can click the toolbar button, which is what lets the popup see a built-in site's address.
    popup.add_init_script("""
        const query = chrome.tabs.query;
        chrome.tabs.query = async (which) => (await query(which)).map((tab) => ({ ...tab, url: "https://bsky.app/" }));
    """)
    popup.reload()
    expect(popup.locator("#site")).to_contain_text("Scoring drafts on bsky.app")
    tab.page.get_by_test_id("composePostView").evaluate("(frame) => (frame.dataset.testid = 'renamed')")
    popup.reload()
    expect(popup.locator("#site")).to_contain_text("No compose box found on bsky.app")
    expect(popup.locator("#site-hint")).to_contain_text("paste your draft below")


def test_the_context_menu_scores_the_selection_with_its_line_breaks(extension):
    tab = extension.visit(MASTODON)
    note = tab.page.get_by_label("Private note")
    note.fill("Free tickets\n\nfor all")
    note.select_text()
    # No driver can open the menu itself. Updating the item fails unless it exists; then its event is raised.
    choose_item = """async () => {
        await chrome.contextMenus.update("score-selection", {});
        const [tab] = await chrome.tabs.query({ active: true });
        chrome.contextMenus.onClicked.dispatch({ selectionText: "Free tickets for all" }, tab);
    }"""
    with extension.context.expect_page() as opening:
        extension.worker.evaluate(choose_item)
    expect(opening.value.get_by_label("Draft", exact=True)).to_have_value("Free tickets\n\nfor all")
    expect(opening.value.get_by_role("heading", level=2)).to_contain_text("Likely to beat")
    assert extension.worker.evaluate("chrome.storage.session.get()") == {}


@pytest.mark.parametrize(("name", "ready"), [("options", "personal model"), ("popup", "on X"), ("privacy", "sent")])
def test_the_pages_pass_axe_in_both_themes(extension, name, ready):
    page = extension.page(name)
    expect(page.get_by_role("main")).to_contain_text(ready)
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        assert accessibility_faults(page) == []
