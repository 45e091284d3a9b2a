"""Training: again, on a long history, across a network, and on two workers."""

import time
from statistics import median

from benchmarks.scale.bench import AUTHOR, Bench
from tests.support.programs import RedisServer, wait_for

RETRAINED_AUTHORS, POSTS_EACH = 24, 1200


def retraining(bench: Bench) -> None:
    posts = bench.timeline(3020)
    with bench.server("one") as server:
        server.run("download")
        server.import_posts(posts[:3000])
        first = server.cost("train", AUTHOR)
        server.import_posts(posts[3000:])
        bench.ratio(
            "20 new posts against the first 3,000", server.cost("train", AUTHOR).seconds, first.seconds, "s", most=0.5
        )


def long_history(bench: Bench) -> None:
    costs, waits = {}, {}
    for size in 3000, 30_000:
        with bench.server(str(size)) as server:
            server.import_posts(bench.timeline(size))
            costs[size] = server.cost("train", AUTHOR)
            server.serve()
            waits[size] = median(server.scores(bench.drafts(400)))
    bench.ratio("training, 30,000 posts against 3,000", costs[30_000].seconds, costs[3000].seconds, "s", most=12)
    bench.report("training's memory at 30,000 posts, MB", costs[30_000].megabytes, most=1500)
    bench.ratio("scoring, 30,000 posts against 3,000", waits[30_000], waits[3000], "ms", most=1.5)


def network(bench: Bench) -> None:
    """The larger network is the smaller one ten times over, under other names."""
    posts, costs = bench.read("network/finance.jsonl"), {}
    for copies in 1, 10:
        with bench.server(str(copies)) as server:
            server.import_posts(
                post | {"author": f"{post['author']}_{copy}"} for copy in range(copies) for post in posts
            )
            costs[copies] = server.cost("train", "--network")
    bench.ratio("400,000 posts against 40,000", costs[10].seconds, costs[1].seconds, "s", most=12)
    bench.report("memory at 400,000 posts, MB", costs[10].megabytes, most=4000)


def two_workers(bench: Bench) -> None:
    authors, redis, seconds = [f"x:author{number}" for number in range(RETRAINED_AUTHORS)], RedisServer(), []
    redis.start()
    try:
        with bench.server("queue", redis_url=redis.url, web_workers=1) as server:
            server.env |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
            server.import_posts(post for author in authors for post in bench.timeline(POSTS_EACH, author))
            server.run("train", *authors)
            server.start("web")
            for workers in 1, 2:
                server.start("worker")
                wait_for(lambda workers=workers: len(server.api("GET", "/queue").json()["processes"]) == workers)
                started = time.perf_counter()
                jobs = [server.api("POST", f"/authors/{author}/train").json()["job"] for author in authors]
                if any(server.wait_for_job(job)["state"] != "done" for job in jobs):
                    raise RuntimeError("A training failed")
                seconds.append(time.perf_counter() - started)
    finally:
        redis.stop()
    bench.ratio(f"{RETRAINED_AUTHORS} authors retrained by one worker against two", *seconds, "s", least=1.7)
    bench.report(f"one worker's seconds for an author of {POSTS_EACH:,} posts", seconds[0] / RETRAINED_AUTHORS)
