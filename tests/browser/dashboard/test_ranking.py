"""What may win on the pages that rank drafts, and what they show while an answer is due."""

from playwright.sync_api import expect
from tests.browser.dashboard.site import follow, sees
from tests.support.stores import store, trained_author
from tests.support.timelines import STRONG, WEAK, made_up_timeline

from draftcast.services.models.training import Training

TOO_LONG = " ".join([STRONG, *map(str, range(100))])


def test_only_a_scored_draft_that_fits_wins_and_no_old_result_stands_beside_new_text(site):
    trained_author(site.app, "x:ada")
    records = made_up_timeline("x:aimless", 200)
    for record in records[150:]:
        record["reposts"] = 200 // record["reposts"]
    Training(site.app).personal(store(site.app, records).id)

    page = site.visit("/compare?author=x:ada")
    page.get_by_label("Draft B").fill(WEAK)
    for text, why in ((TOO_LONG, "Too long to post"), ("?!", "nothing to judge")):
        page.get_by_label("Draft A").fill(text)
        sees(page, why)
        sees(page, "No verdict")
        expect(page.locator(".best")).to_have_count(0)

    page.get_by_label("Draft A").fill(STRONG)
    sees(page, "Draft A is the better bet.")
    page.route("**/api/v1/score", lambda route: route.abort())
    page.get_by_label("Draft A").fill("Something else")
    expect(page.get_by_text("better bet")).to_have_count(0)
    expect(page.get_by_text("Likely to beat")).to_have_text([site.headline(WEAK, "x:ada")])
    page.unroute("**/api/v1/score")

    page.get_by_label("Draft A").fill(STRONG)
    page.get_by_role("combobox", name="Account").select_option("x:aimless")
    sees(page, "no better than chance")
    expect(page.get_by_text("The chance that")).to_have_count(0)

    follow(page, "Across accounts")
    page.get_by_role("textbox", name="Draft").fill(WEAK)
    expect(page.locator(".reading h3")).to_have_text(["x:ada", "x:aimless"])

    page.goto("/write?author=x:ada")
    page.get_by_role("textbox", name="Draft").fill(STRONG)
    sees(page, "What moves the score")
    page.route("**/api/v1/advice", lambda route: route.abort())
    page.get_by_role("textbox", name="Draft").fill(WEAK)
    sees(page, site.headline(WEAK, "x:ada"))
    expect(page.get_by_text("What moves the score")).to_have_count(0)
