"""The main job, with nothing in between: gunicorn, Redis, an RQ worker, and the extension with its root closed."""

from tests.browser.chromium import chromium_with_extension
from tests.browser.expectations import eventually, shown_score
from tests.browser.sites import SITES
from tests.support.timelines import STRONG, WEAK


def buttons_as_spoken(page):
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    return [node["name"]["value"] for node in nodes if node.get("role", {}).get("value") == "button"]


def expect_badge(page, score):
    name = f"Draftcast: Likely to beat {score}% of your recent posts"
    eventually(page, lambda: name in buttons_as_spoken(page))


def test_an_imported_history_gives_a_personal_score_in_every_composer(playwright, sites_port, server, tmp_path):
    with chromium_with_extension(playwright, tmp_path, sites_port, open_shadow=False) as extension:
        tab = extension.compose(SITES[0], WEAK)
        eventually(tab.page, lambda: "Draftcast: Not paired" in buttons_as_spoken(tab.page))
        extension.pair(server.url, server.run("pair"))
        extension.add_mastodon()

        for site in SITES:
            weak, strong = (shown_score(server, site, text) for text in (WEAK, STRONG))
            assert strong > weak + 20
            tab = extension.compose(site, WEAK)
            expect_badge(tab.page, weak)
            tab.rewrite(STRONG)
            expect_badge(tab.page, strong)
            assert tab.observed("text") == STRONG
            assert tab.page.evaluate("document.querySelector('draftcast-overlay').shadowRoot") is None
            tab.page.close()
    assert "puppy parade, come" not in server.output()
