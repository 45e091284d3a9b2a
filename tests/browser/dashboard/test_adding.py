import pytest
from playwright.sync_api import expect
from tests.browser.dashboard.site import card, confirm, follow, press, row, sees, served
from tests.history import exports, stand_ins
from tests.history.conftest import network, serve  # noqa: F401 (fixtures: nothing but the stand-ins can be reached)

from draftcast.services.queue import posts

ARCHIVE = {
    "data/tweets.js": exports.tweets_js(*(exports.tweet(exports.day(number)) for number in range(3))),
    "data/account.js": exports.account_js(),
    "data/direct-messages.js": exports.script("direct_messages", [{"text": "a secret"}]),
    "data/tweets_media/1.jpg": "a secret",
    "Your archive.html": "a secret",
}


@pytest.fixture
def uploaded(monkeypatch):
    """Each file as it reached the server."""
    files, put_upload = {}, posts.put_upload

    def watch(database, name, stream):
        files[name.rpartition("/")[2]] = stream.read()
        stream.seek(0)
        return put_upload(database, name, stream)

    monkeypatch.setattr(posts, "put_upload", watch)
    return files


def send(site, page, button="Import"):
    press(page, button)
    sees(page, "Waiting for its turn")
    site.work()


def drop(page, path):
    """As the system drags it, since a script cannot make a folder to drop."""
    session = page.context.new_cdp_session(page)
    drag = {"x": 200, "y": 200, "data": {"items": [], "files": [str(path)], "dragOperationsMask": 1}}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind} | drag)


@pytest.mark.parametrize("way", ["dropped ZIP", "dropped folder", "chosen folder"])
def test_only_the_posts_of_an_archive_leave_the_browser(site, uploaded, tmp_path, way):
    exports.write(tmp_path / "archive", ARCHIVE)
    page = site.visit("/add")
    if way == "chosen folder":
        page.get_by_label("Choose a folder").set_input_files(tmp_path / "archive")
    else:
        drop(page, exports.write_zip(tmp_path / "archive.zip", ARCHIVE) if "ZIP" in way else tmp_path / "archive")
    sees(page, "Ready to send")
    send(site, page)
    expect(row(page, "x:ada").get_by_role("cell").nth(1)).to_have_text("3")
    assert uploaded.keys() == {"tweets.js", "account.js"}
    assert not any(b"secret" in content or b"mail.example" in content for content in uploaded.values())


def test_the_page_asks_for_what_a_sheet_leaves_unsaid(site, tmp_path):
    sheet = "Writer's words,When,Applause\nFirst,01/02/2024 10:00,3\nSecond,03/04/2024 10:00,5\n"
    page = site.visit("/add", timezone_id="Asia/Tokyo")
    page.get_by_label("Choose files").set_input_files(exports.write(tmp_path, {"mine.csv": sheet}))
    send(site, page)
    page.get_by_role("combobox", name="Text").select_option(label="Writer's words")
    expect(card(page, "Import files")).not_to_contain_text("--column")
    page.get_by_role("combobox", name="Likes").select_option(label="Applause")
    send(site, page)
    page.get_by_label("Whose posts are these?").fill("x:ada")
    send(site, page)
    page.get_by_label("01/02/2024 is").select_option("day-first")
    send(site, page)
    page.get_by_role("button", name="Use Asia/Tokyo").click()
    sees(page, "are now in Asia/Tokyo")
    posts = site.get("/authors/x:ada/posts")["posts"]
    assert [(post["text"], post["created_at"][:10], post["likes"]) for post in posts] == [
        ("Second", "2024-04-03", 5),
        ("First", "2024-02-01", 3),
    ]
    assert site.get("/authors/x:ada")["time_zone"] == "Asia/Tokyo"


def test_a_column_can_be_mapped_on_request_and_a_telling_one_is_asked_about(site, tmp_path):
    sheet = "Account,Date,Text,Likes,Passed on,Reply?\nx:ada,2024-02-01 10:00,First,3,8,yes\n"
    page = site.visit("/add")
    page.get_by_label("Choose files").set_input_files(exports.write(tmp_path, {"mine.csv": sheet}))
    page.get_by_text("Spreadsheet options").click()
    page.get_by_label("Ask me which column is which").check()
    send(site, page)
    page.get_by_role("combobox", name="Reposts", exact=True).select_option(label="Passed on")
    send(site, page)
    page.get_by_label("The column 'Reply?' may mark replies").select_option(label="Yes")
    send(site, page)
    assert [post.is_reply for post in exports.stored(site.app)] == [True]
    assert [(post["likes"], post["reposts"]) for post in site.get("/authors/x:ada/posts")["posts"]] == [(3, 8)]


def test_nothing_is_asked_of_x_until_its_cost_is_accepted(make_app, visitors, serve):  # noqa: F811
    x = serve(stand_ins.X())
    x.publish(exports.START)
    with served(make_app(x_api=x.url), visitors) as site:
        page = site.visit("/add")
        page.get_by_label("Handle or profile address").fill("https://x.com/Ada")
        press(page, "Connect")
        sees(page, "costs at most $")
        page.get_by_label("Access token").fill(x.token)
        press(page, "Connect")
        sees(page, "Accept the cost to go on")
        assert x.requests == []

        page.get_by_label("I accept this cost").check()
        send(site, page, "Connect")
        follow(page, "x:ada")
        follow(page, "Settings")
        sees(page, "Followers: 500")
        assert x.token not in page.content()
        page.get_by_role("button", name="Disconnect").click()
        confirm(page, "Disconnect")
        sees(page, "This account is not connected")
        assert site.get("/authors/x:ada")["posts"] == 1
