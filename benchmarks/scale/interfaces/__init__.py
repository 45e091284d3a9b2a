"""Every command, route, page and assistant's tool: small inputs on a small store, and large ones on a large store.

Each kind is compared with the product's own list of them, and one that was not timed counts as a missed target.
"""

import subprocess
import sys
from collections import defaultdict
from dataclasses import replace
from statistics import median

from benchmarks.scale.bench import LONG, Bench, share_model
from benchmarks.scale.interfaces import assistant, commands, pages
from benchmarks.scale.interfaces.routes import Routes
from benchmarks.scale.interfaces.visit import Size, Timing, Visit, stand_ins
from benchmarks.support.product import new_product, timed
from draftcast.posts import Author

QUIET = Author("x", "quiet")  # the response model also needs posts that got none
SIZES = (
    Size("small", authors=2, history=300, new_posts=100, fetched=100, plan_rows=5, candidates=1),
    Size("large", authors=1000, history=LONG, new_posts=10_000, fetched=3000, plan_rows=500, candidates=20),
)


def every_interface(bench: Bench) -> None:
    start_up(bench)
    rows: dict[str, list[Timing]] = defaultdict(list)
    for size in SIZES:
        visit = visit_everything(bench, size)
        for what, timing in visit.timings.items():
            rows[what].append(timing)
    print(f"  {'milliseconds: by the clock, and of CPU':66}", *(f"{size.name:>17}" for size in SIZES))
    for what, timings in rows.items():
        print(f"  {what:66}", *(f"{1000 * each.seconds:9.0f}{1000 * each.cpu_seconds:8.0f}" for each in timings))
    for what, why in commands.NOT_TIMED.items():
        print(f"  Not timed: `{what}` {why}.")
    bench.report("interfaces that nothing here times", len(visit.forgotten), ", ".join(visit.forgotten), most=0)


def visit_everything(bench: Bench, size: Size) -> Visit:
    with stand_ins(bench, size) as (networks, settings), bench.trained(size.history, **settings) as product:
        product.env["DRAFTCAST_WEB_WORKERS"] = "1"  # so that a route's first request is its only cold one
        first, *_ = bench.add_crowd(product, size.authors - 1)
        product.run("train", first)
        share_model(product, first)
        product.store(replace(post, author=QUIET) for post in bench.network[:200])
        visit = Visit(bench, product, size, networks)
        commands.time_commands(visit)
        assistant.time_tools(visit)
        link = product.serve()
        routes = Routes(visit)
        routes.time_reading()
        pages.time_pages(visit, link)
        commands.time_while_serving(visit)
        routes.time_changes()
    return visit


def start_up(bench: Bench) -> None:
    with new_product() as product:
        pairs = [(product.cost("--help").seconds, timed(subprocess.run, [sys.executable, "-c", ""])) for _ in range(15)]
    medians = (1000 * median(side) for side in zip(*pairs, strict=True))
    bench.ratio("--help against a bare Python start", *medians, "ms", most=8)
