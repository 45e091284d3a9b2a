from playwright.sync_api import expect
from tests.browser.dashboard.site import confirm, follow, press, sees
from tests.support.stores import trained_author
from tests.support.timelines import STRONG, WEAK

from draftcast.services.people.roster import add_person
from draftcast.services.people.sessions import sign_in_link


def test_drafts_stay_in_the_browser_for_their_writer_alone(site):
    trained_author(site.app, "x:ada")
    ann, bob = (add_person(site.app, name, authors=["x:ada"]) for name in ("ann", "bob"))
    page = site.visit("/write", ann)
    draft, revisions = page.locator("#draft"), page.get_by_role("tab", name="Revisions")

    def come_back_as(person):
        page.context.clear_cookies()
        page.goto(sign_in_link(site.app, person.id, site.url))
        page.goto("/write")

    draft.fill(STRONG)
    page.get_by_label("With an image or video").check()
    revisions.click()
    sees(page, "Current draft")
    draft.fill(WEAK)
    follow(page, "Side by side")
    press(page, "Add another draft")
    page.get_by_label("Draft C").fill("A third thought")
    follow(page, "Across accounts")
    draft.fill("For every account")
    page.go_back()
    expect(page.get_by_label("Draft C")).to_have_value("A third thought")
    sees(page, "Likely to beat")
    page.go_forward()
    page.reload()
    expect(draft).to_have_value("For every account")

    come_back_as(bob)
    sees(page, "Write a draft to see its score")
    draft.fill("What Bob wrote")
    come_back_as(ann)
    expect(draft).to_have_value(WEAK)
    expect(page.get_by_label("With an image or video")).to_be_checked()
    revisions.click()
    press(page, "Restore best")
    expect(draft).to_have_value(STRONG)

    with page.context.new_page() as other:
        other.goto("/write")
        expect(other.locator("#draft")).to_have_value(STRONG)
        press(other, "New draft")
        expect(other.locator("#draft")).to_have_value("")
    page.reload()
    expect(draft).to_have_value(STRONG)

    page.goto("/profile")
    press(page, "Delete everything about me")
    confirm(page, "Delete everything")
    expect(page.get_by_role("heading", level=1)).to_have_text("Sign in")
    left = page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert "What Bob wrote" in left
    assert ":ann" not in left
