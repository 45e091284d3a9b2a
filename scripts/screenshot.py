"""Takes the manual's pictures, of the real server and extension with the demo account: python -m scripts.screenshot

The site and the language model are stand-ins. The guard is real, so its model is downloaded if it is missing.
"""

import io
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from PIL import Image
from playwright.sync_api import Locator, Page, expect, sync_playwright
from tests.browser.chromium import Tab, chromium_with_extension
from tests.browser.dashboard.site import card, press
from tests.browser.sites import X_CLASSIC, stand_in_sites
from tests.browser.tools import ROOT
from tests.support.deployment import Deployment
from tests.support.language_model import LanguageModel

from draftcast.services.accounts.demo.account import DEMO, SAMPLE_DRAFT

PICTURES = ROOT / "docs" / "images"
ZONE = "Europe/Lisbon"
SITE_WINDOW, DASHBOARD_WINDOW = {"width": 1366, "height": 920}, {"width": 1000, "height": 1400}
MARGIN = 16
LABEL = f"@{DEMO.handle} is a made-up demo account"
ADD_LABEL = """(before, words) => {
    document.getElementById("label")?.remove();
    const label = Object.assign(document.createElement("div"), { id: "label", textContent: words });
    Object.assign(label.style, { background: "#fff4d6", color: "#5c4400", fontWeight: "bold", padding: "8px 16px" });
    before.before(label);
}"""
REWRITES = (
    "Reminder: the otter pups have their first swim in the big pool on Saturday.",
    "Remember, on Saturday the otter pups have their first swim in the big pool!",
    "The otter pups have their first swim in the big pool on Sunday.",
)
WEEK = (
    "The otter pups have their first swim in the big pool on Saturday.",
    "Our octopus has found a new way out of her puzzle box.",
    "Please note that the car park is closed for repairs.",
    "Why do jellyfish glow? Ask our keepers at the night tour.",
    "The penguins have started building their nests.",
)


def save(name: str, page: Page, *parts: Locator) -> None:
    """The smallest rectangle around the parts, in 256 colours to keep the file small."""
    page.mouse.move(0, 0)
    page.evaluate("scrollTo(0, 0)")
    boxes = [box for part in parts if (box := part.bounding_box())]
    left, top = (max(0, min(box[side] for box in boxes) - MARGIN) for side in ("x", "y"))
    right = max(box["x"] + box["width"] for box in boxes) + MARGIN
    bottom = max(box["y"] + box["height"] for box in boxes) + MARGIN
    taken = page.screenshot(
        clip={"x": left, "y": top, "width": right - left, "height": bottom - top}, animations="disabled"
    )
    path = PICTURES / f"{name}.png"
    Image.open(io.BytesIO(taken)).convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE).save(path, optimize=True)
    print(f"{path} ({path.stat().st_size // 1000} KB)")


def label(part: Locator, words: str) -> Locator:
    part.evaluate(ADD_LABEL, words)
    return part.page.locator("#label")


def take_panel(tab: Tab) -> None:
    composer = tab.page.locator(".composer")
    tab.page.locator("aside").evaluate("(sidebar) => (sidebar.style.visibility = 'hidden')")
    banner = label(composer, f"{LABEL}, on a stand-in page.")
    tab.advice()
    expect(tab.panel).to_contain_text("made up")
    save("compose", tab.page, banner, composer, tab.panel)

    banner = label(composer, f"{LABEL}, with made-up rewrites.")
    tab.advice("Rewrite")
    tab.panel.get_by_role("button", name="Rewrite with").click()
    tab.panel.get_by_text("refused").click(timeout=120_000)
    save("rewrite", tab.page, banner, composer, tab.panel)


def take_dashboard(page: Page, url: str) -> None:
    page.goto(f"{url}/add")
    save("add", page, card(page, "Connect an account"), card(page, "Import files"))

    page.goto(f"{url}/accounts/{DEMO}")
    expect(card(page, "Worth posting again")).to_be_visible()
    lessons = card(page, "What to do next")
    save("what-works", page, label(lessons, f"{LABEL}."), lessons)

    page.goto(f"{url}/accounts/{DEMO}/results")
    expect(page.locator(".fifths")).to_be_visible()
    columns = page.locator(".columns").first
    save("results", page, label(columns, f"{LABEL}, so these results prove nothing."), columns)

    page.goto(f"{url}/plan")
    page.get_by_label("Paste drafts").fill("\n\n".join(WEEK))
    press(page, "Plan the posts")
    plan = card(page, "Your plan")
    expect(plan).to_be_visible()
    save("plan", page, label(plan, f"{LABEL}."), plan)


def main() -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        writer = LanguageModel(*REWRITES).start()
        stack.callback(writer.stop)
        server = stack.enter_context(Deployment(folder, **writer.settings(rewriter_model="a stand-in")))
        server.run("demo", "--time-zone", ZONE)
        server.run("download", "--rewrites")
        sign_in_link = server.serve()
        playwright, port = stack.enter_context(sync_playwright()), stack.enter_context(stand_in_sites())
        options = {"viewport": SITE_WINDOW, "device_scale_factor": 1.25, "timezone_id": ZONE}
        extension = stack.enter_context(chromium_with_extension(playwright, folder, port, **options))

        extension.pair(server.url, server.run("pair"))
        take_panel(extension.compose(replace(X_CLASSIC, author=str(DEMO)), SAMPLE_DRAFT, posts=8))

        page = extension.context.new_page()
        page.set_viewport_size(DASHBOARD_WINDOW)
        page.goto(sign_in_link)
        take_dashboard(page, server.url)


if __name__ == "__main__":
    main()
