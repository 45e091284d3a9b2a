import json
import re
import zipfile

from playwright.sync_api import expect
from tests.browser.dashboard.site import card, download, follow, press, row, sees
from tests.support.deployment import Deployment
from tests.support.timelines import STRONG, WEAK, made_up_timeline, write_jsonl

from draftcast.services.people.roster import add_person


def test_an_author_goes_from_the_printed_link_to_a_personal_score_without_a_terminal(visitors, tmp_path):
    with Deployment(tmp_path / "server") as server:
        page = visitors.arrive(server.serve(), timezone_id="Europe/Lisbon")
        expect(page.get_by_role("heading", level=1)).to_have_text("Welcome to Draftcast")

        follow(page, "Add your account")
        page.get_by_label("Choose files").set_input_files(write_jsonl(tmp_path / "mine.jsonl", made_up_timeline()))
        press(page, "Import")
        expect(row(page, "x:ada").get_by_role("cell").nth(1)).to_have_text("120", timeout=120_000)
        expect(card(page, "Your import")).to_contain_text("learned from 120 posts", timeout=120_000)
        expect(page.get_by_role("button", name="Use Europe/Lisbon")).to_be_visible()

        follow(page, "Try a draft")
        headline = page.get_by_role("region", name="Draftcast advice").get_by_role("heading", level=2)
        page.get_by_role("textbox", name="Draft").fill(WEAK)
        expect(headline).to_have_text(re.compile(r"beat [1-3]?\d% of your recent posts"))
        page.get_by_role("textbox", name="Draft").fill(STRONG)
        expect(headline).to_have_text(re.compile(r"beat [7-9]\d% of your recent posts"))

        follow(page, "Get the extension")
        with zipfile.ZipFile(download(page, lambda: follow(page, "Download the extension"))) as archive:
            assert json.loads(archive.read("manifest.json"))["background"]["service_worker"] in archive.namelist()
        press(page, "Show a pairing code")
        server.api("POST", "/pair", {"code": page.locator("#code code").inner_text(), "label": "Laptop"})
        sees(page, "Paired. Start a post")
        sees(card(page, "Your paired browsers"), "Laptop")

        follow(page, "Accounts")
        expect(page.locator(".steps .done")).to_have_count(3)
        follow(page, "Set a password")
        page.get_by_label("New password").fill("a long enough one")
        press(page, "Set password")
        sees(page, "Your password is set.")
        press(page, "Sign out")

        page.get_by_role("textbox", name="Name").fill("Admin")
        for password in ("the wrong one", "a long enough one"):
            page.get_by_label("Password").fill(password)
            press(page, "Sign in")
            sees(page, "do not match" if "wrong" in password else "x:ada")
        expect(card(page, "Getting started")).to_be_hidden()


def test_the_demo_account_is_labelled_and_scores_its_sample_once_trained(site):
    page = site.visit("/", add_person(site.app, "grace"))
    press(page, "Try the demo account")
    sees(page, "Waiting for its turn")
    sees(page, "by the general model")
    site.work()
    sees(page, "of your recent posts")
    sees(page, "Its posts and counts are made up.")
    follow(page, "Accounts")
    sees(card(page, "Your accounts"), "Made up")
    expect(page.locator(".steps .done")).to_have_count(0)
