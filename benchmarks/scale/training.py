"""Training: again, on a long history, across a network, and on two workers."""

import time
from dataclasses import replace
from statistics import median

from tests.support.programs import RedisServer, wait_for

from benchmarks.scale.bench import AUTHOR, LONG, NEWER, USUAL, Bench, crowd, score_waits
from benchmarks.support.product import new_product
from benchmarks.support.running import BenchmarkError
from draftcast.posts import Author

RETRAINED_AUTHORS, POSTS_EACH = 24, 1200


def retraining(bench: Bench) -> None:
    with bench.trained(USUAL) as product:
        product.store(bench.newer_posts())
        again, first = product.cost("train", AUTHOR), bench.first_training(USUAL)
    bench.ratio(f"{NEWER} new posts against the first {USUAL:,}", again.seconds, first.seconds, "s", most=0.5)


def long_history(bench: Bench) -> None:
    waits = []
    for size in LONG, USUAL:
        with bench.trained(size) as product:
            product.serve()
            waits.append(median(score_waits(product, bench.drafts(400))))
    long, usual = map(bench.first_training, (LONG, USUAL))
    bench.ratio(f"training, {LONG:,} posts against {USUAL:,}", long.seconds, usual.seconds, "s", most=12)
    bench.report(f"training's memory at {LONG:,} posts, MB", long.megabytes, most=1500)
    bench.ratio(f"scoring, {LONG:,} posts against {USUAL:,}", *waits, "ms", most=1.5)


def network(bench: Bench) -> None:
    """The larger network is the smaller one ten times over, under other names."""
    costs, size = [], len(bench.network)
    for copies in 10, 1:
        with new_product() as product:
            product.store(
                replace(post, author=Author(post.author.network, f"{copy}{post.author.handle}"))
                for copy in range(copies)
                for post in bench.network
            )
            costs.append(product.cost("train", "--network"))
    bench.ratio(f"{10 * size:,} posts against {size:,}", *(cost.seconds for cost in costs), "s", most=12)
    bench.report(f"memory at {10 * size:,} posts, MB", costs[0].megabytes, most=4000)


def two_workers(bench: Bench) -> None:
    authors, redis, seconds = crowd(RETRAINED_AUTHORS), RedisServer(), []
    redis.start()
    try:
        with bench.trained(USUAL, redis_url=redis.url, web_workers=1) as product:  # which has their texts' vectors
            product.env |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
            product.learn([post for author in authors for post in bench.timeline(POSTS_EACH, author)])
            product.start("web")
            for workers in 1, 2:
                product.start("worker")
                wait_for(lambda workers=workers: len(product.api("GET", "/queue").json()["processes"]) == workers)
                started = time.perf_counter()
                jobs = [product.api("POST", f"/authors/{author}/train").json()["job"] for author in authors]
                if any(product.wait_for_job(job)["state"] != "done" for job in jobs):
                    raise BenchmarkError("A training failed.")
                seconds.append(time.perf_counter() - started)
    finally:
        redis.stop()
    bench.ratio(f"{RETRAINED_AUTHORS} authors retrained by one worker against two", *seconds, "s", least=1.7)
    bench.report(f"one worker's seconds for an author of {POSTS_EACH:,} posts", seconds[0] / RETRAINED_AUTHORS)
