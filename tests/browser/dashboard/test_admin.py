from contextlib import ExitStack

from playwright.sync_api import expect
from tests.browser.chromium import chromium_with_extension
from tests.browser.dashboard.site import card, confirm, download, follow, press, row, sees
from tests.browser.sites import X_CLASSIC
from tests.support.stores import stored_author, trained_author
from tests.support.timelines import STRONG


def slow_double_click(target, between):
    """As a person's is: the server has answered the first click by the time of the second."""
    target.hover()
    for count in (1, 2):
        target.page.mouse.down(click_count=count)
        target.page.mouse.up(click_count=count)
        between()


def test_an_admin_retrains_cancels_retries_and_rolls_back(site):
    trained_author(site.app, "x:ada")
    stored_author(site.app, "x:few", count=5)
    page = site.visit("/admin")
    ada = row(card(page, "Queue"), "Training x:ada")
    for _ in range(2):
        page.get_by_label("Or one account").fill("ada")
        press(page, "Retrain")
        sees(page, "ada is queued")
    expect(ada).to_have_count(1)
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url.rpartition("/")[2]))
    slow_double_click(ada.get_by_role("button", name="Cancel"), lambda: expect(ada).to_contain_text("Cancelled"))
    ada.get_by_role("button", name="Retry").click()
    expect(ada.first).to_contain_text("Queued")
    assert sent == ["cancel", "retry"]
    page.get_by_label("Or one account").fill("x:few")
    press(page, "Retrain")
    sees(page, "x:few is queued")
    site.work()
    expect(ada.first).to_contain_text("Version 2 learned from 60 posts")
    expect(row(page, "Training x:few")).to_contain_text("Import more history")

    page.get_by_label("Retrain stale models").select_option(label="Every 6 hours")
    press(page, "Save")
    sees(page, "Next: in 6 hours")
    assert site.get("/schedule")["every_hours"] == 6
    press(page, "All models")
    expect(ada).to_have_count(3)

    page.goto("/accounts/x:ada/model")
    press(page, "Use this: version 1")
    expect(row(page, "Version 1").last).to_contain_text("In use")
    assert [each["id"] for each in site.get("/authors/x:ada/models")["versions"] if each["in_use"]] == [1]


def test_two_people_pair_with_one_account_until_one_is_revoked(site, playwright, sites_port, tmp_path):
    author = X_CLASSIC.author
    trained_author(site.app, author)
    admin, pages, tabs = site.visit("/admin/people"), {}, {}
    with ExitStack() as browsers:
        for name in ("ann", "bob"):
            admin.get_by_label("Name or email").fill(name)
            admin.get_by_label("Account to grant").fill(author)
            press(admin, "Invite")
            pages[name] = page = site.visitors.arrive(admin.get_by_role("dialog").locator("code").inner_text())
            confirm(admin, "Close")
            sees(card(page, "Your accounts"), author)
            expect(page.get_by_role("link", name="Admin")).to_have_count(0)

            follow(page, "Pair the extension")
            press(page, "Show a pairing code")
            extension = browsers.enter_context(chromium_with_extension(playwright, tmp_path / name, sites_port))
            extension.pair(*(page.locator(f"#{part} code").inner_text() for part in ("address", "code")))
            sees(page, "Paired. Start a post")
            tabs[name] = extension.compose(X_CLASSIC, STRONG)
            expect(tabs[name].badge).to_have_accessible_name(f"Draftcast: {site.headline(STRONG, author)}")

        admin.reload()
        row(card(admin, "Paired browsers and tokens"), "bob").get_by_role("button", name="Revoke").click()
        confirm(admin, "Revoke")
        sees(pages["bob"], "No browser is paired yet.")
        for tab in tabs.values():
            tab.rewrite("Quarterly invoice")
        expect(tabs["bob"].badge).to_contain_text("Not paired")
        expect(tabs["ann"].badge).to_have_accessible_name(f"Draftcast: {site.headline('Quarterly invoice', author)}")

    press(admin, f"Take {author} from bob")
    expect(row(card(admin, "Everyone"), "bob")).not_to_contain_text(author)
    assert pages["bob"].goto(f"/accounts/{author}").status == 403
    sees(pages["bob"], "ask an admin to grant it")
    press(admin, "Grant: an account to bob")
    admin.get_by_role("dialog").get_by_label("Account").fill(author)
    admin.keyboard.press("Enter")
    expect(row(card(admin, "Everyone"), "bob")).to_contain_text(author)

    press(admin, "Remove: ann")
    confirm(admin, "Remove")
    expect(pages["ann"].get_by_role("heading", level=1)).to_have_text("Sign in")


def test_a_backup_downloaded_from_the_page_restores_there(site):
    stored_author(site.app)
    page = site.visit("/admin/system")
    backup = download(page, lambda: follow(page, "Download a backup"))
    site.api.delete("/api/v1/authors/x:ada")
    page.get_by_label("Backup file").set_input_files(backup)
    press(page, "Restore")
    confirm(page, "Replace everything")
    sees(page, "The backup is restored.")
    assert site.get("/authors/x:ada")["posts"] == 60
