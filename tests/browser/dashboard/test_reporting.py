"""What the pages say is what the server holds."""

from playwright.sync_api import expect
from tests.browser.dashboard.site import card, press, row, sees
from tests.support.stores import corrupt, store, stored_author, trained_author
from tests.support.timelines import quiet_timeline

from draftcast.modelling.training.response import MIN_POSTS
from draftcast.services.models.training import Training
from draftcast.services.queue.training import enqueue_training


def test_the_training_page_keeps_up_in_any_view_and_applies_no_hidden_recipe(site):
    enqueue_training(site.app, None)
    site.work()  # it fails, for want of posts
    author = store(site.app, quiet_timeline("x:ada", MIN_POSTS + 20))
    site.api.post(f"/api/v1/jobs/{enqueue_training(site.app, author)}/cancel")
    page = site.visit("/admin")
    sees(page, "No model has been trained yet.")
    for state in ("cancelled", "failed"):
        expect(page.locator(".figures div", has_text=state)).to_have_text(f"{state}1")
        page.get_by_label("Show").select_option(state)
        expect(row(card(page, "Queue"), "Training")).to_contain_text([state.capitalize()])
        expect(row(card(page, "Queue"), "Training")).to_have_count(1)
    row(card(page, "Queue"), "Training the response model").get_by_role("button", name="Retry").click()
    expect(page.locator(".figures div", has_text="queued")).to_have_text("queued1")
    site.work()
    sees(card(page, "Response model"), "Version 1")

    page.get_by_text("Change the recipe").click()
    page.locator("#recipe").select_option("sun-chan")
    page.get_by_text("Change the recipe").click()
    with page.expect_request("**/api/v1/train") as asked:
        press(page, "All models")
    assert asked.value.post_data_json == {"which": "all", "recipe": None}


def test_saved_is_said_only_of_what_is_saved(site):
    stored_author(site.app, count=3)
    page = site.visit("/accounts/x:ada/settings", timezone_id="Asia/Tokyo")
    saved = page.get_by_text("Saved.")
    press(page, "Save")
    expect(saved).to_be_visible()
    page.get_by_role("combobox", name="Time zone").fill("Europe/Lisbon")
    expect(saved).to_have_count(0)
    press(page, "Use Asia/Tokyo")
    expect(saved).to_be_visible()
    assert site.get("/authors/x:ada")["time_zone"] == "Asia/Tokyo"


def test_in_use_marks_the_version_that_scores(site):
    Training(site.app).personal(trained_author(site.app).id)
    corrupt(site.app, 2)
    page = site.visit("/accounts/x:ada/model")
    expect(row(page, "Version 1")).to_contain_text("In use")
    expect(row(page, "Version 2")).to_contain_text("Not working")
    sees(card(page, "Track record"), "the model forecast them unseen")
    assert site.get("/authors/x:ada")["basis"] == "personal"
    corrupt(site.app, 1)
    assert site.get("/authors/x:ada")["basis"] == "pooled"
