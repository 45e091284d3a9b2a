from dataclasses import replace

from playwright.sync_api import expect
from tests.browser.chromium import accessibility_faults
from tests.browser.dashboard.site import press, sees
from tests.history.stand_ins import Answer
from tests.support.language_model import LanguageModel
from tests.support.stores import trained_author

DRAFT = "Free tickets for the puppy parade in the garden are here today."
BETTER = "Puppy parade in the garden today: grab free tickets!"
INVENTED = "<b>500</b> free tickets for the puppy parade in the garden today."


def test_rewriting_waits_for_a_click_and_shows_what_would_change(site, checker_folder):
    trained_author(site.app, "x:ada")
    page = site.visit("/write")
    draft = page.locator("#draft")

    def open_tab():
        page.get_by_role("tab", name="Improve").click()
        page.get_by_role("tab", name="Rewrite").click()

    draft.fill(DRAFT)
    open_tab()
    sees(page, "Rewriting needs a language model")

    model = LanguageModel(BETTER, INVENTED).start()
    try:
        site.app.settings = replace(site.app.settings, **model.settings(rewrite_checker=checker_folder))
        open_tab()
        sees(page, "to tiny on that server")
        assert model.requests == []
        model.fail(Answer(429))
        press(page, f"Rewrite with 127.0.0.1:{model.port}")
        sees(page, "rate limit")
        press(page, f"Rewrite with 127.0.0.1:{model.port}")
        sees(page, "Read a rewrite before you post it")
    finally:
        model.stop()

    expect(page.locator(".rewriter ins")).to_have_text([":", "grab", "!"])
    expect(page.locator(".rewriter del")).to_have_text("for are here")
    page.get_by_text("1 refused").click()
    sees(page, INVENTED)
    assert accessibility_faults(page) == []
    press(page, "Apply")
    expect(draft).to_have_value(BETTER)
    sees(page, "Applied.")
    draft.fill("Something else entirely")
    sees(page, "Your draft has changed")
    expect(page.get_by_role("button", name="Apply")).to_have_count(0)
