"""Every command, route and page, on a small store and a large one."""

import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from statistics import median

from benchmarks.scale.bench import AUTHOR, Bench, Server
from benchmarks.scale.serving import populate
from playwright.sync_api import sync_playwright
from tests.support.timelines import write_jsonl

from draftcast.web.app import create_app

STORES = {"small": (2, 300), "large": (1000, 30_000)}  # authors, and posts of the one that is looked at
TEXT = "We must act on climate change now. Read the report: https://example.org/report #climate"
COMMANDS = (
    "import more.jsonl; export --author A; export; authors list; authors set A --goal likes; authors export A all.zip; "
    "train A; score --author A TEXT; score --batch drafts.jsonl; models list A; evaluate A; train --network; "
    "plugins list; plugins new fresh; plugins check surface; trends list; token create --admin; token list; pair; "
    "people invite Sam; people list; jobs list; jobs status; schedule; logs; doctor; migrate; download; demo; "
    "backup backup.zip; restore backup.zip --yes; authors delete x:author0 --yes; train --stale --queue"
).split("; ")
PAGES = (
    "/ /add /write /compare /across /plan /profile /extension /accounts/A /accounts/A/posts /accounts/A/model "
    "/accounts/A/settings /admin /admin/people /admin/system"
).split()
DRAFT = {"author": AUTHOR, "text": TEXT}
POSTS = {"score": DRAFT, "advice": DRAFT, "compare": {"a": DRAFT, "b": DRAFT | {"text": "Read our report"}}}


def every_interface(bench: Bench) -> None:
    times: dict[str, list[float]] = {}
    for name, (authors, posts) in STORES.items():
        with bench.server(name) as server:
            populate(bench, server, authors, 60)
            server.import_posts(bench.timeline(posts))
            server.run("train", AUTHOR)
            if name == "small":
                _start_up(bench, server)
            link = server.serve()
            served = [*_routes(server), *_pages(link, server)]
            server.processes[0].terminate()
            server.processes[0].wait()
            for what, milliseconds in (*served, *_commands(bench, server)):
                times.setdefault(what, []).append(milliseconds)
    print(f"  {'milliseconds':58}{'small':>9}{'large':>9}")
    for what, (small, large) in times.items():
        print(f"  {what:58}{small:9.0f}{large:9.0f}")


def _start_up(bench: Bench, server: Server) -> None:
    def bare() -> float:
        started = time.perf_counter()
        subprocess.run([sys.executable, "-c", ""], check=True)
        return time.perf_counter() - started

    pairs = [(1000 * server.cost("--help").seconds, 1000 * bare()) for _ in range(15)]
    bench.ratio("--help against a bare Python start", *map(median, zip(*pairs, strict=True)), "ms", most=8)


def _routes(server: Server) -> Iterator[tuple[str, float]]:
    """The median of three, after the call that loads what the route needs."""
    job = server.train(AUTHOR)["id"]
    rules = [rule.rule for rule in create_app().url_map.iter_rules() if "GET" in rule.methods]
    for rule in ("/healthz", *(rule for rule in rules if rule.startswith("/api/") and not rule.endswith("/source"))):
        path = rule.replace("<author>", AUTHOR).replace("<int:job_id>", str(job))
        yield f"GET {rule}", median([server.ask(path) for _ in range(4)][1:])
    for name, body in POSTS.items():
        first, *later = (server.ask(f"/api/v1/{name}", body) for _ in range(10))
        yield from ((f"POST /api/v1/{name}, first", first), (f"POST /api/v1/{name}", median(later)))


def _pages(link: str, server: Server) -> Iterator[tuple[str, float]]:
    """Until the last of the page's own requests has been answered."""
    with sync_playwright() as playwright:
        contained = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1"]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=contained).new_page()
        page.goto(link)
        for path in PAGES:
            page.goto(server.url + path.replace("/A", f"/{AUTHOR}"), wait_until="networkidle")
            yield (
                f"page {path}",
                page.evaluate("Math.max(...performance.getEntries().map(each => each.responseEnd ?? 0))"),
            )


def _commands(bench: Bench, server: Server) -> Iterator[tuple[str, float]]:
    write_jsonl(server.folder / "more.jsonl", bench.read("network/finance.jsonl")[:200])
    write_jsonl(server.folder / "drafts.jsonl", [{"author": AUTHOR, "text": text} for text in bench.drafts(200)])
    for command in COMMANDS:
        words = [{"A": AUTHOR, "TEXT": TEXT}.get(word, word) for word in command.split()]
        yield f"draftcast {command}", 1000 * server.cost(*words).seconds
