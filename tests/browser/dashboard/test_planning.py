import openpyxl
from playwright.sync_api import expect
from tests.browser.chromium import accessibility_faults
from tests.browser.dashboard.site import card, download, press, sees
from tests.support.stores import trained_author
from tests.support.timelines import STRONG, WEAK

MARKUP = "<img src=x onerror=alert(1)>"


def test_an_author_plans_pasted_drafts_and_then_a_spreadsheet(site):
    trained_author(site.app, "x:ada", count=120)
    page = site.visit("/plan", viewport={"width": 360, "height": 800})
    page.get_by_label("Paste drafts").fill(f"{WEAK}\n\n{STRONG}\n\n{STRONG}")
    page.reload()
    press(page, "Plan the posts")
    sees(page, "3 posts scored, and 3 given a time")
    assert accessibility_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    card(page, "Your plan").get_by_role("button", name=STRONG).last.click()
    sees(page.get_by_role("dialog"), "This repeats row 2.")
    press(page, "Close")
    assert download(page, lambda: press(page, "Download for Buffer")).read_text().count(STRONG) == 2

    sheet = f'Our words,Owner,Account\n{WEAK},Ann,HQ\n"{STRONG}",=1+1,HQ\n{MARKUP},Bob,HQ\n'.encode()
    page.locator("#file").set_input_files({"name": "plan.csv", "mimeType": "text/csv", "buffer": sheet})
    expect(card(page, "Your plan")).to_be_hidden()
    page.get_by_label("Give a time").uncheck()
    for question, answer in (("Text", "Our words"), ("HQ", "x:ada")):
        press(page, "Plan the posts")
        page.get_by_role("combobox", name=question).select_option(label=answer)
    press(page, "Plan the posts")
    sees(page, MARKUP)
    page.get_by_label("Order").select_option(label="Best first")
    expect(card(page, "Each post").get_by_role("row").nth(1)).to_contain_text(STRONG)
    with download(page, lambda: press(page, "Download for Excel")).open("rb") as file:
        text, owner, _, score, *_ = openpyxl.load_workbook(file).active[3]
    assert (text.value, owner.value, owner.data_type) == (STRONG, "=1+1", "s")
    assert f"beat {score.value}%" in site.headline(STRONG, "x:ada", has_media=None, is_reply=None)
