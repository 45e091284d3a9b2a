"""Chromium, kept to loopback, with or without the extension."""

import json
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect
from tests.browser.sites import HOSTS, MASTODON_HOST
from tests.browser.tools import EXTENSION, find_program, node_package

PATIENCE = 30_000  # milliseconds
CONTAINED = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1 , EXCLUDE localhost",
]
OPEN_SHADOW_ROOTS = """
const attachShadow = Element.prototype.attachShadow;
Element.prototype.attachShadow = function (options) { return attachShadow.call(this, { ...options, mode: "open" }); };
"""

expect.set_options(timeout=PATIENCE)


def launch_chromium(playwright):
    """The headless shell opens a page in a quarter of the time, but cannot load an extension."""
    program = shutil.which("chromium-headless-shell") or _chromium()
    return playwright.chromium.launch(executable_path=program, args=CONTAINED)


def accessibility_faults(page, within="html"):
    """What axe-core finds wrong."""
    page.evaluate((node_package("axe-core") / "axe.min.js").read_text(encoding="utf-8"))
    run = "async (within) => (await axe.run(within, { resultTypes: ['violations'] })).violations"
    violations = page.evaluate(run, within)  # every rule runs, but only faults are described
    return [f"{each['id']}: {node['html']}" for each in violations for node in each["nodes"]]


def copy_extension(folder, *, open_shadow=False):
    """The extension with the stand-in Mastodon server already allowed, since no driver can answer that prompt.

    Playwright cannot see into a closed shadow root. `open_shadow` adds a script that opens the overlay's.
    """
    shutil.copytree(EXTENSION, folder)
    manifest = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))
    manifest["host_permissions"].append(f"https://{MASTODON_HOST}/*")
    if open_shadow:
        (folder / "open-shadow.js").write_text(OPEN_SHADOW_ROOTS, encoding="utf-8")
        matches = [f"https://{host}/*" for host in HOSTS]
        manifest["content_scripts"].append({"matches": matches, "js": ["open-shadow.js"], "run_at": "document_start"})
    (folder / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")
    return folder


@contextmanager
def chromium_with_extension(playwright, folder, sites_port, *, open_shadow=True, **options):
    extension = copy_extension(folder / "extension", open_shadow=open_shadow)
    loading = [f"--disable-extensions-except={extension}", f"--load-extension={extension}"]
    with playwright.chromium.launch_persistent_context(
        folder / "profile",
        executable_path=_chromium(),
        args=[*CONTAINED, *loading, f"--proxy-server=127.0.0.1:{sites_port}"],
        ignore_https_errors=True,
        **{"viewport": {"width": 1366, "height": 768}} | options,
    ) as context:
        context.set_default_timeout(PATIENCE)
        yield Extension(context)


class Extension:
    """The installed extension, as its user meets it."""

    def __init__(self, context):
        self.context = context
        self.worker = context.service_workers[0] if context.service_workers else context.wait_for_event("serviceworker")
        self.origin = self.worker.url.removesuffix("/background/main.js")
        # Installing opens the settings, in a tab of the browser's choosing.
        while not any(page.url.endswith("options.html") for page in context.pages):
            context.pages[0].wait_for_timeout(50)

    def page(self, name):
        page = self.context.new_page()
        page.goto(f"{self.origin}/pages/{name}.html")
        return page

    def pair(self, address, code):
        with self.page("options") as page:
            page.get_by_label("Server address").fill(address)
            page.get_by_label("Pairing code").fill(code)
            page.get_by_role("button", name="Pair", exact=True).dblclick()  # as many people do
            expect(page.get_by_role("status")).to_contain_text("Paired with")
            expect(page.locator("#pairing .error")).to_be_empty()

    def add_mastodon(self):
        with self.page("options") as page:
            page.get_by_label("Your Mastodon server").fill(MASTODON_HOST)
            page.get_by_role("button", name="Add").click()
            expect(page.get_by_role("checkbox", name=MASTODON_HOST)).to_be_checked()

    def visit(self, site, path="/home", **options):
        page = self.context.new_page()
        page.goto(site.url(path, **options))
        return Tab(page)

    def compose(self, site, text="", **options):
        """A tab with the site's composer in focus."""
        tab = self.visit(site, **options)
        if site.opener:
            tab.press(site.opener)
        tab.editor.click()
        tab.type(text)
        return tab


class Tab:
    """A stand-in site. Where there are several composers, the locators mean the last."""

    def __init__(self, page):
        self.page = page
        self.editor = page.get_by_label("Post text").last
        self.badges = page.get_by_role("button", name="Draftcast:")
        self.badge = self.badges.last
        self.panel = page.get_by_role("region", name="Draftcast advice")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).last.click()

    def type(self, text):
        """Each line goes in at once but for its last key, which is many times quicker than key by key."""
        for line in text.splitlines(keepends=True):
            if line[:-1]:
                self.page.keyboard.insert_text(line[:-1])
            self.page.keyboard.type(line[-1])

    def rewrite(self, text):
        self.editor.click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.press("Backspace")
        self.type(text)

    def advice(self, tab="Improve"):
        """Opens the panel, and waits until it is about the current draft."""
        if not self.panel.is_visible():
            self.badge.click()
        self.panel.get_by_role("tab", name=tab).click()
        expect(self.panel.locator("[aria-busy=false]")).to_be_attached()
        return self.panel.get_by_role("tabpanel")

    def observed(self, name):
        return self.page.evaluate(f"standIn.{name}")


def _chromium():
    return find_program("chromium", "chromium-browser")
