from playwright.sync_api import expect
from tests.browser.dashboard.site import card, download, follow, row, sees
from tests.support.stores import store
from tests.support.timelines import WEAK, made_up_timeline

from draftcast.services.queue.training import enqueue_training

MARKUP = "<img src=x onerror=alert(1)>"


def test_an_author_sees_what_came_true_forwards_a_week_and_takes_up_an_old_post(site):
    records = made_up_timeline(count=130, first_id=1764433000000000000)
    records[20] |= {"text": "The puppy parade & the free harbour garden", "reposts": 300, "has_media": True}
    enqueue_training(site.app, store(site.app, records[:120]))
    page = site.visit("/accounts/x:ada/results")
    sees(page, "Waiting for its turn")
    site.work()
    sees(page, "times the reposts of your worst-scored fifth")

    store(site.app, [*records[120:-1], records[-1] | {"text": f"{WEAK} {MARKUP}", "reposts": 900}])
    page.reload()
    sees(card(page, "Better than expected"), "got 900 reposts")
    newest = row(card(page, "Post by post"), MARKUP)
    expect(newest).not_to_contain_text("Test post")
    expect(newest.get_by_role("link")).to_have_attribute("href", f"https://x.com/ada/status/{records[-1]['id']}")
    expect(row(card(page, "Post by post"), "Test post")).to_have_count(15)
    page.get_by_label("Week or month").select_option(label="March 2024")
    assert "<h1>March 2024</h1>" in download(page, lambda: follow(page, "Download")).read_text()

    follow(page, "Posts")
    page.get_by_label("Order").select_option(label="Most reposts")
    expect(card(page, "Your posts").get_by_role("row").nth(2)).to_contain_text(records[20]["text"])

    page.goto("/write?author=x:ada")
    page.get_by_role("textbox", name="Draft").fill("Half a thought")
    page.goto("/accounts/x:ada")
    sees(card(page, "What to do next"), "More posts")
    card(page, "Worth posting again").locator(".rerun", has_text="&").get_by_role("link", name="Edit").click()
    expect(page.get_by_role("textbox", name="Draft")).to_have_value(records[20]["text"])
    page.keyboard.press("ControlOrMeta+z")
    expect(page.get_by_role("textbox", name="Draft")).to_have_value("Half a thought")
