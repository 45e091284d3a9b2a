from playwright.sync_api import expect
from tests.browser.dashboard.site import card, confirm, download, follow, press, row, sees
from tests.support.stores import store, stored_author, trained_author
from tests.support.timelines import STRONG, WEAK, made_up_timeline

from draftcast.services.people.roster import add_person

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


def test_drafts_are_compared_side_by_side_across_accounts_and_in_a_spreadsheet(site):
    trained_author(site.app, "x:ada")
    stored_author(site.app, "bluesky:new.example", count=3)
    page = site.visit("/compare?author=x:ada")
    page.get_by_label("Draft A").fill(WEAK)
    page.get_by_label("Draft B").fill(STRONG)
    sees(page, "Draft B is the better bet.")
    sees(page.locator(".best"), site.headline(STRONG, "x:ada"))
    page.get_by_label("Draft A").fill(STRONG)
    sees(page, "Too close to call.")

    follow(page, "Across accounts")
    page.get_by_role("textbox", name="Draft").fill(STRONG)
    sees(page.locator(".reading", has_text="x:ada"), site.headline(STRONG, "x:ada"))
    sees(page.locator(".reading", has_text="new.example"), "by the general model")


def test_an_author_reads_what_works_makes_choices_and_deletes_everything(site, tmp_path):
    records = made_up_timeline(count=120)
    store(site.app, [*records[:-1], records[-1] | {"text": f"Sponsored {MARKUP}"}])
    page = site.visit("/accounts/x:ada", add_person(site.app, "ada", authors=["x:ada"]))
    expect(row(card(page, "Pairs of words"), "free tickets").get_by_role("img")).to_contain_text("Helps")
    expect(row(card(page, "Pairs of words"), "quarterly invoice").get_by_role("img")).to_contain_text("Hurts")

    follow(page, "Posts")
    press(page, "Next")
    sees(page, "26 to 50 of 120")
    page.get_by_label("Search posts").fill("sponsored")
    row(page, MARKUP).get_by_role("button", name="Leave out").click()
    expect(row(page, MARKUP).get_by_role("button", name="Take back")).to_be_focused()

    follow(page, "Settings")
    page.get_by_label("Judge drafts on").select_option("views")
    press(page, "Save")
    sees(page, "has no count of views")
    page.get_by_label("Judge drafts on").select_option("likes")
    page.get_by_role("combobox", name="Time zone").fill("Asia/Tokyo")
    press(page, "Save")
    sees(page, "Saved.")

    follow(page, "Model")
    press(page, "Train now")
    sees(page, "Waiting for its turn")
    site.work()
    sees(page, "learned from 119 posts")
    page.get_by_text("Show the statistics").click()
    expect(page.get_by_role("img", name="Actual against forecast likes").locator("circle")).to_have_count(
        len(site.get("/authors/x:ada/track-record")["posts"])
    )
    expect(page.get_by_role("button", name="Use this")).to_have_count(0)

    follow(page, "Settings")
    export = download(page, lambda: follow(page, "Download everything"))
    press(page, "Delete this account")
    confirm(page, "Cancel")
    assert site.get("/authors/x:ada")["time_zone"] == "Asia/Tokyo"
    press(page, "Delete this account")
    confirm(page, "Delete for good")
    follow(page, "Add your account")
    page.get_by_label("Choose files").set_input_files(export)
    press(page, "Import")
    sees(page, "Waiting for its turn")
    site.work()
    expect(row(page, "x:ada").get_by_role("cell").nth(1)).to_have_text("120")
    assert site.get("/authors/x:ada")["time_zone"] == "Asia/Tokyo"

    follow(page, "ada: your profile")
    press(page, "Delete everything about me")
    sees(page, "So are the posts and models of x:ada.")
    confirm(page, "Delete everything")
    expect(page.get_by_role("heading", level=1)).to_have_text("Sign in")
    assert site.get("/me")["authors"] == []


def test_many_accounts_come_in_pages_and_can_be_searched(site):
    store(site.app, [record for number in range(60) for record in made_up_timeline(f"x:user{number:02}", 1)])
    page = site.visit("/")
    accounts = card(page, "All accounts")
    sees(accounts, "1 to 25 of 60")
    page.get_by_label("Search accounts").fill("USER5")
    expect(accounts.get_by_role("link", name="x:user5")).to_have_count(10)
