"""Draws the extension's icons from icon.svg. Run it after changing that file: python -m scripts.draw_icons"""

from pathlib import Path

from playwright.sync_api import sync_playwright
from tests.browser.chromium import launch_chromium
from tests.browser.tools import EXTENSION

SIZES = (16, 32, 48, 128)


def main() -> None:
    drawing = Path(__file__).with_name("icon.svg").read_text(encoding="utf-8")
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page()
        page.set_content(f"<style>body {{ margin: 0 }} svg {{ display: block }}</style>{drawing}")
        for size in SIZES:
            page.set_viewport_size({"width": size, "height": size})
            page.screenshot(path=EXTENSION / "icons" / f"{size}.png", omit_background=True)


if __name__ == "__main__":
    main()
