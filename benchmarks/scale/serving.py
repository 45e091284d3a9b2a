"""Serving: many authors, beside busy workers, and for a long time."""

import os
import random
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

import numpy as np
import psutil
from tests.support.programs import wait_for

from benchmarks.scale.bench import AUTHOR, USUAL, Bench, crowd, score_waits, share_model
from benchmarks.support.product import Product
from benchmarks.support.running import BenchmarkError

AUTHORS = 1000
SOAK_AUTHORS, SOAK_POSTS, SOAK_CLIENTS, SOAK_SAMPLES = 20, 1200, 4, 20


def web_megabytes(server: Product) -> float:
    """Of the largest web worker."""
    processes = [child for process in server.processes for child in server.children(process)]
    return max(each.memory_info().rss for each in processes if "gunicorn" in " ".join(each.cmdline())) / 2**20


def many_authors(bench: Bench) -> None:
    with bench.trained(USUAL, web_workers=1) as server:
        others = bench.add_crowd(server, AUTHORS - 1)
        share_model(server, AUTHOR)
        server.serve()
        texts, most = bench.drafts(2 * AUTHORS), 0.0
        cold, warm = [], []
        for at, author in enumerate(others + others[:200]):
            first, second = score_waits(server, [texts[at], texts[-at]], author)
            most = max(most, web_megabytes(server)) if at % 20 == 0 else most
            if at >= len(others):  # scored before, and evicted since
                cold.append(first)
                warm.append(second)
    bench.report(f"a web worker's memory with {AUTHORS:,} authors, MB", most, most=600)
    bench.ratio("first score after eviction against a warm one", median(cold), median(warm), "ms", most=10)


def while_training(bench: Bench) -> None:
    with bench.trained(USUAL) as server:
        workers = os.cpu_count() or 1
        others = crowd(4 * workers)
        server.store(
            post for at, each in enumerate(others) for post in bench.timeline(USUAL, each, USUAL * (at % 8 + 1))
        )
        server.start("web", *["worker"] * workers)
        score_waits(server, bench.drafts(100))
        idle = score_waits(server, bench.drafts(1500, 100))

        def running() -> int:
            return server.api("GET", "/queue").json()["jobs"].get("running", 0)

        for author in others:
            server.ask(f"/api/v1/authors/{author}/train", {})
        wait_for(lambda: running() == workers)
        busy = score_waits(server, bench.drafts(1500, 1600))
        if running() != workers:
            raise BenchmarkError("The workers ran out of work before the scores were in.")
    bench.ratio(
        "99th percentile, every worker training against idle", *np.percentile([busy, idle], 99, axis=1), "ms", most=3
    )


def soak(bench: Bench) -> None:
    """Scores, advice, comparisons, pages and retraining together. Any answer but a success ends the run."""
    with bench.trained(SOAK_POSTS) as server:
        authors = [str(author) for author in (AUTHOR, *bench.add_crowd(server, SOAK_AUTHORS - 1))]
        texts, seconds = bench.drafts(20_000), 60 * bench.soak_minutes
        share_model(server, AUTHOR)
        server.serve()
        deadline = time.monotonic() + seconds

        def client(seed: int) -> int:
            chance, asked = random.Random(seed), 0
            while time.monotonic() < deadline:
                author, asked = chance.choice(authors), asked + 1
                one, other = ({"author": author, "text": text} for text in chance.sample(texts, 2))
                requests = {
                    ("/api/v1/score", 900): one,
                    ("/api/v1/advice", 40): one,
                    ("/api/v1/compare", 40): {"a": one, "b": other},
                    (f"/api/v1/authors/{author}/posts", 8): None,
                    (f"/api/v1/authors/{author}/insights", 2): None,
                    ("/", 8): None,
                    (f"/api/v1/authors/{author}/train", 2): {},
                }
                (request,) = chance.choices(list(requests), [weight for _, weight in requests])
                server.ask(request[0], requests[request])
                time.sleep(0.02)  # leaves the workers, which yield, some of the processor
            return asked

        with ThreadPoolExecutor(SOAK_CLIENTS) as pool:
            clients, sizes = pool.map(client, range(SOAK_CLIENTS)), []
            for _ in range(SOAK_SAMPLES):
                time.sleep(seconds / SOAK_SAMPLES)
                sizes.append(
                    sum(each.memory_info().rss for each in psutil.Process(server.processes[0].pid).children(True))
                    / 2**20
                )
            asked = sum(clients)
        jobs = server.api("GET", "/queue").json()["jobs"]
    quarter = SOAK_SAMPLES // 4
    bench.report("failed jobs", jobs.get("failed", 0), f"{asked:,} requests, {jobs.get('done', 0)} trainings", most=0)
    bench.ratio(
        "memory, last quarter against second",
        median(sizes[-quarter:]),
        median(sizes[quarter : 2 * quarter]),
        "MB",
        most=1.03,
    )
