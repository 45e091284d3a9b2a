"""Takes the README's picture, of the real extension and server with the demo account: python -m scripts.screenshot"""

import tempfile
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import expect, sync_playwright
from tests.browser.chromium import chromium_with_extension
from tests.browser.sites import X_CLASSIC, stand_in_sites
from tests.browser.tools import ROOT
from tests.support.deployment import Deployment

from draftcast.services.accounts.demo.account import DEMO, SAMPLE_DRAFT

PICTURE = ROOT / "docs" / "images" / "compose.png"
WINDOW = {"width": 1366, "height": 920}
MARGIN = 16
LABEL = f"@{DEMO.handle} is a made-up demo account, shown on a stand-in page."
ADD_LABEL = """(composer, words) => {
    const label = Object.assign(document.createElement("div"), { textContent: words });
    Object.assign(label.style, { background: "#fff4d6", color: "#5c4400", fontWeight: "bold" });
    composer.before(label);
}"""


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Deployment(folder) as server,
        stand_in_sites() as port,
        sync_playwright() as playwright,
        chromium_with_extension(playwright, Path(folder), port, viewport=WINDOW, device_scale_factor=1.25) as extension,
    ):
        server.run("demo", "--time-zone", "Europe/Lisbon")
        server.start("web")
        extension.pair(server.url, server.run("pair"))
        tab = extension.compose(replace(X_CLASSIC, author=str(DEMO)), SAMPLE_DRAFT, posts=8)
        tab.page.locator(".composer").evaluate(ADD_LABEL, LABEL)
        tab.page.locator("aside").evaluate("(sidebar) => (sidebar.style.visibility = 'hidden')")
        tab.advice()
        expect(tab.panel).to_contain_text("made up")
        tab.page.mouse.move(0, 0)
        column, panel = tab.page.get_by_role("main").bounding_box(), tab.panel.bounding_box()
        right, bottom = panel["x"] + panel["width"] + MARGIN, panel["y"] + panel["height"] + MARGIN
        clip = {"x": column["x"], "y": 0, "width": right - column["x"], "height": bottom}
        tab.page.screenshot(path=PICTURE, clip=clip, animations="disabled")
    print(f"{PICTURE} ({PICTURE.stat().st_size // 1000} KB)")


if __name__ == "__main__":
    main()
