import re

from playwright.sync_api import expect
from tests.browser.chromium import accessibility_faults
from tests.browser.expectations import eventually, expect_score, shown_score
from tests.browser.sites import BLUESKY, X_CLASSIC, X_NEW, on_each
from tests.support.timelines import STRONG, WEAK, made_up_timeline

BEFORE = "First line\n\nsecond 🙂 line"
AFTER = "Café 👩‍🔬 #news\n\n\n  <b>two</b> & https://example.org/a?b=1\nend"
MARKUP = '<img src=x onerror="document.title=1"><b>free tickets</b>'


def expect_model(tab, text):
    eventually(tab.page, lambda: tab.observed("text") == text)


def test_the_panel_shows_the_servers_advice(extension, server, relay):
    text = "🎉 Free tickets puppy parade the garden today #webinar"
    tab = extension.compose(X_NEW, text)
    page = tab.advice()
    advice = server.api("POST", "/advice", relay.drafts(text)[0]).json()
    assert advice["reasons"]
    assert advice["similar"]
    for sentence in (advice["summary"]["forecast"], advice["summary"]["track_record"], advice["reasons"][0]["text"]):
        expect(tab.panel).to_contain_text(sentence)
    highlights = sorted(advice["highlights"], key=lambda each: each["start"])
    assert highlights
    expect(page.locator("mark")).to_have_text([each["text"] for each in highlights])
    expect(page.locator("mark")).to_have_class(["helps" if each["effect"] > 0 else "hurts" for each in highlights])
    expect(tab.advice("Timing")).to_contain_text(advice["timing"])
    expect(tab.advice("Similar")).to_contain_text(advice["similar"][0]["outcome"])


def test_a_real_suggestion_gives_the_score_that_it_promised(extension):
    tab = extension.compose(X_CLASSIC, "Free tickets for the garden webinar today. #tickets #webinar")
    suggestion = tab.advice().get_by_role("listitem").filter(has=tab.page.get_by_role("button", name="Apply")).first
    promised = re.search(r"Would score (\d+)", suggestion.inner_text())[1]
    suggestion.get_by_role("button").click()
    expect(tab.panel).to_contain_text("Your draft was changed")
    expect_score(tab.badge, promised)


@on_each()
def test_applying_and_undoing_leave_the_editor_whole(extension, relay, site):
    relay.suggest(AFTER)
    tab = extension.compose(site, BEFORE)
    for finish in ("undo", "type on"):
        tab.advice().get_by_role("button", name="Apply").click()
        expect(tab.panel).to_contain_text("Your draft was changed")
        assert tab.observed("text") == AFTER
        if finish == "undo":
            tab.press("Undo")
            expect_model(tab, BEFORE)
            expect(tab.panel).not_to_contain_text("Your draft was changed")
    tab.type("!")
    expect_model(tab, AFTER + "!")
    expect(tab.panel).not_to_contain_text("Your draft was changed")
    assert tab.observed("posted") == []


def test_copy_is_offered_when_the_editor_refuses_a_change(extension, relay):
    relay.suggest(AFTER)
    tab = extension.compose(BLUESKY, BEFORE)
    tab.page.evaluate("addEventListener('paste', (event) => event.stopPropagation(), true)")
    tab.advice().get_by_role("button", name="Apply").click()
    tab.press("Copy")
    expect(tab.panel).to_contain_text("Copied")
    assert tab.page.evaluate("navigator.clipboard.readText()") == AFTER
    assert tab.observed("text") == BEFORE


def test_advice_about_an_earlier_text_cannot_overwrite_the_draft(extension, relay):
    relay.suggest(AFTER)
    tab = extension.compose(X_NEW, WEAK)
    apply = tab.advice().get_by_role("button", name="Apply")
    late = relay.hold(STRONG)
    tab.editor.fill(STRONG)
    apply.press("Enter")
    assert tab.observed("text") == STRONG
    late.set()


def test_the_best_revision_can_be_restored_until_the_draft_is_posted(extension):
    tab = extension.compose(X_CLASSIC, STRONG)
    page = tab.advice("Revisions")
    expect(page).to_contain_text(STRONG)
    tab.rewrite(WEAK)
    expect(page.get_by_role("listitem").filter(has_text=STRONG)).to_contain_text("Better than your current draft")
    tab.press("Restore best")
    expect_model(tab, STRONG)
    expect(page.get_by_role("listitem").filter(has_text=WEAK)).to_contain_text("Worse than your current draft")

    tab.page.wait_for_timeout(1000)  # an editor emptied just after a deletion is taken to be the author's doing
    tab.press("Post")
    expect(tab.badges).to_have_count(0)
    tab.rewrite("Something new")
    expect(tab.advice("Revisions")).to_contain_text("Something new")
    expect(page).not_to_contain_text("puppy")


def test_revisions_show_how_they_differ_and_keep_a_text_replaced_before_its_score(extension, server, relay):
    tab = extension.compose(X_NEW, f"{STRONG} #webinar")
    page = tab.advice("Revisions")
    expect(page).to_contain_text("Current draft")
    late = relay.hold(STRONG)
    tab.editor.fill(STRONG)
    expect(page.locator("ins")).to_have_text("#webinar")
    tab.press("Restore")
    expect(page.locator("del")).to_have_text("#webinar")
    late.set()
    replaced = page.get_by_role("listitem").filter(has=tab.page.locator("del"))
    expect(replaced).to_contain_text(f"Score {shown_score(server, X_NEW, STRONG)}")


def test_a_planned_time_is_scored(extension, server, relay):
    best = {"at": "2031-03-04T09:00:00+00:00", "label": "Tuesday 09:00", "score": 70}
    relay.amendments["advice"] = lambda _: {"best_times": [best]}
    tab = extension.compose(X_NEW, WEAK)
    page = tab.advice("Timing")
    tab.press("Plan for Tuesday 09:00")
    eventually(tab.page, lambda: relay.drafts(WEAK)[-1].get("created_at") == best["at"])

    page.get_by_label("Score for a planned time").fill("2031-03-05T18:30")
    planned = tab.page.evaluate("new Date('2031-03-05T18:30').toISOString()")
    eventually(tab.page, lambda: relay.drafts(WEAK)[-1].get("created_at") == planned)
    expect_score(tab.badge, shown_score(server, X_NEW, WEAK, created_at=planned))
    tab.press("Score for now")
    eventually(tab.page, lambda: "created_at" not in relay.drafts(WEAK)[-1])


def test_markup_in_a_draft_or_a_past_post_stays_text(extension, server):
    history = made_up_timeline("x:markup", first_id=1764433000000000000)
    server.import_posts([*history[:-1], history[-1] | {"text": f"{MARKUP} today"}])
    server.train("x:markup")
    tab = extension.compose(X_NEW, MARKUP, handle="markup")
    for name, words in (("Improve", "<img"), ("Similar", f"{MARKUP} today"), ("Revisions", MARKUP)):
        expect(tab.advice(name)).to_contain_text(words)
        expect(tab.panel.locator("img, b")).to_have_count(0)
    link = tab.advice("Similar").get_by_role("link").first
    expect(link).to_have_attribute("href", f"https://x.com/markup/status/{history[-1]['id']}")


def test_it_works_by_keyboard_inside_a_dialog_without_waking_the_site(extension):
    tab = extension.compose(BLUESKY, STRONG)
    keys = tab.page.keyboard
    expect(tab.badge).to_be_visible()
    tab.page.get_by_role("button", name="Post", exact=True).focus()
    keys.press("Tab")
    expect(tab.badge).to_be_focused()
    tab.page.evaluate("standIn.shortcuts.length = 0")
    keys.press("Enter")
    expect(tab.panel).to_be_focused()
    for key in ("Tab", "Tab", "ArrowRight", "n", "Control+Enter", "End"):
        keys.press(key)
    expect(tab.panel.get_by_role("tab", selected=True)).to_have_text("Revisions")
    keys.press("Escape")
    expect(tab.panel).to_be_hidden()
    expect(tab.editor).to_be_focused()
    assert tab.observed("shortcuts") == []

    # No driver can press a browser's own shortcut, so its event is raised.
    press_shortcut = """async () =>
        chrome.commands.onCommand.dispatch("toggle-advice", (await chrome.tabs.query({ active: true }))[0])"""
    extension.worker.evaluate(press_shortcut)
    expect(tab.panel).to_be_focused()
    extension.worker.evaluate(press_shortcut)
    expect(tab.editor).to_be_focused()


def test_the_panel_passes_axe_in_both_themes(extension):
    tab = extension.compose(X_NEW, "Free tickets for the quarterly invoice")
    for name, theme in (("Improve", "light"), ("Improve", "dark"), ("Timing", "dark"), ("Revisions", "light")):
        tab.page.evaluate("(theme) => (document.documentElement.className = theme)", theme)
        tab.advice(name)
        expect(tab.panel).to_have_css("color-scheme", theme)
        assert accessibility_faults(tab.page, "draftcast-overlay") == []


def test_a_rewrite_reaches_the_sites_editor(extension, relay):
    relay.amendments["rewriter"] = lambda _: {"server": "llm.example", "model": "tiny", "problem": None}
    tab = extension.compose(X_NEW, BEFORE)
    rewrite = tab.advice("Rewrite").get_by_role("button", name="Rewrite with llm.example")
    rewrite.click()
    expect(tab.panel).to_contain_text("Rewriting needs a language model")  # the real server's answer
    relay.statuses["rewrites"] = 200
    rewrites = [{"draft": {"text": AFTER}, "score": 60, "gain": 10}]
    relay.amendments["rewrites"] = lambda _: {"score": 50, "rewrites": rewrites, "rejected": []}
    rewrite.click()
    tab.press("Apply")
    expect_model(tab, AFTER)
