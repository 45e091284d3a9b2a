"""Each page of the dashboard, in Chromium, until the last of its own requests has been answered."""

import re
import shutil
from collections.abc import Iterator

from playwright.sync_api import sync_playwright
from werkzeug.routing import Rule

from benchmarks.scale.bench import AUTHOR
from benchmarks.scale.interfaces.visit import Visit
from benchmarks.support.running import BenchmarkError
from draftcast.web.app import create_app

CONTAINED = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1"]
LAST_ANSWER_MS = "Math.max(...performance.getEntries().map(each => each.responseEnd ?? 0))"


def is_page(rule: Rule) -> bool:
    """Or a file that pages load."""
    return not rule.rule.startswith(("/api/", "/healthz", "/sign-in/"))


def page_paths() -> Iterator[str]:
    for rule in create_app().url_map.iter_rules():
        if is_page(rule) and "<path:" not in rule.rule and "." not in rule.rule:
            start, *choices = re.split(r"<any\((.*)\):page>", rule.rule)
            yield from (start + page for page in (choices[0].split(", ") if choices else [""]))


def time_pages(visit: Visit, sign_in_link: str) -> None:
    """The CPU is the browser's too."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CONTAINED).new_page()
        page.goto(sign_in_link)
        for path in page_paths():
            what = f"page {path}"
            with visit.timing(what):
                answer = page.goto(visit.product.url + path.replace("<author>", str(AUTHOR)), wait_until="networkidle")
            if not answer.ok or page.url.endswith("/sign-in"):
                raise BenchmarkError(f"The {what} answered {answer.status}, at {page.url}.")
            visit.timings[what] = visit.timings[what]._replace(seconds=page.evaluate(LAST_ANSWER_MS) / 1000)
