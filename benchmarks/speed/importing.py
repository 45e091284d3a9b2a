"""The time and peak memory of `draftcast import`, on made-up posts in each kind of file.

"stock" is the plainest loader there is, in the same run: json.loads and one executemany into SQLite, with no checks
or merging. "waited" is the longest that another writer, such as a sign-in, had to wait during the import.
"""

import csv
import json
import os
import random
import sqlite3
import tempfile
import time
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from tests.support.timelines import write_jsonl

from benchmarks.support.product import Cost, Product, new_product, timed
from benchmarks.support.running import BenchmarkError, new_parser, positive, run

WORDS = "peas beans garden river library bakery harbour market museum today again soon café 🌱 #growing @ada".split()


def posts(count: int) -> Iterator[dict[str, Any]]:
    chance, start = random.Random(0), datetime(2015, 1, 1, tzinfo=UTC)
    for number in range(count):
        at = start + timedelta(minutes=4 * number)
        yield {
            "author": "x:ada",
            "id": str((int(at.timestamp() * 1000) - 1288834974657 << 22) + 12345),
            "created_at": at.isoformat(),
            "text": " ".join(chance.choices(WORDS, k=24)) + " https://t.co/abcdefghij",
            "urls": [f"https://seeds.example/{number}"],
            "has_media": False,
            "reposts": chance.randrange(50),
            "likes": chance.randrange(500),
        }


def write_table(path: Path, count: int) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.DictWriter(file, ["author", "id", "created_at", "text", "reposts", "likes"], extrasaction="ignore")
        table.writeheader()
        table.writerows(posts(count))
    return path


def write_foreign_json(path: Path, count: int) -> Path:
    """Under another tool's names."""
    names = {"author": "username", "id": "tweet_id", "created_at": "date", "reposts": "retweets"}
    own = (post | {"author": "ada"} for post in posts(count))
    return write_jsonl(path, ({names.get(name, name): value for name, value in post.items()} for post in own))


def write_archive(path: Path, count: int, media_mb: int) -> Path:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        picture = os.urandom(2**18)
        for number in range(4 * media_mb):
            archive.writestr(f"data/tweets_media/{number}.jpg", picture, zipfile.ZIP_STORED)
        archive.writestr(
            "data/account.js", 'window.YTD.account.part0 = [{"account": {"username": "ada", "accountId": "7"}}]'
        )
        with archive.open("data/tweets.js", "w", force_zip64=True) as member:
            member.write(b"window.YTD.tweets.part0 = [")
            for number, post in enumerate(posts(count)):
                tweet = {
                    "id_str": post["id"],
                    "created_at": f"{datetime.fromisoformat(post['created_at']):%a %b %d %H:%M:%S %z %Y}",
                    "full_text": post["text"],
                    "entities": {"urls": [{"url": "https://t.co/abcdefghij", "expanded_url": post["urls"][0]}]},
                    "edit_info": {"initial": {"editTweetIds": [post["id"]]}},
                    "retweet_count": str(post["reposts"]),
                    "favorite_count": str(post["likes"]),
                }
                member.write(b"," * bool(number) + json.dumps({"tweet": tweet}).encode() + b"\n")
            member.write(b"]")
    return path


def write_bomb(path: Path) -> Path:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive, archive.open("data/tweets.js", "w") as member:
        for _ in range(1024):
            member.write(b" " * 2**20)
    return path


def stock(lines: Path, database: Path) -> float:
    start = time.process_time()
    with closing(sqlite3.connect(database)) as connection, connection, lines.open(encoding="utf-8") as file:
        connection.execute("CREATE TABLE posts (author, id, at, text, reposts, likes, PRIMARY KEY (author, id))")
        rows = (
            (p["author"], p["id"], p["created_at"], p["text"], p["reposts"], p["likes"]) for p in map(json.loads, file)
        )
        connection.executemany("INSERT OR REPLACE INTO posts VALUES (?, ?, ?, ?, ?, ?)", rows)
    return time.process_time() - start


def measure(product: Product, file: Path) -> tuple[Cost, float]:
    """With another writer's longest wait."""
    product.run("migrate")
    database = sqlite3.connect(product.folder / "home" / "draftcast.db", timeout=300, isolation_level=None)
    with closing(database) as other, ThreadPoolExecutor() as pool:
        importing, waited = pool.submit(product.cost, "import", file, check=False), 0.0
        while not importing.done():
            waited = max(waited, timed(other.executescript, "BEGIN IMMEDIATE; COMMIT"))
            time.sleep(0.02)
    return importing.result(), waited


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("--posts", type=positive, default=100_000)
    parser.add_argument("--media-mb", type=int, default=2048)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        lines, bomb = write_jsonl(folder / "posts.jsonl", posts(given.posts)), write_bomb(folder / "bomb.zip")
        archive = write_archive(folder / "x.zip", given.posts, given.media_mb)
        cases = {
            lines: ["JSON Lines", "the same again"],
            write_foreign_json(folder / "foreign.jsonl", given.posts): ["another tool's JSON"],
            write_table(folder / "posts.csv", given.posts): ["CSV"],
            archive: [f"X archive, {given.media_mb:,} MB of media"],
            bomb: ["ZIP bomb of 1 GB"],
        }
        plain = stock(lines, folder / "stock.db")
        print(f"{given.posts:,} posts; stock takes {plain:.2f} CPU seconds")
        for file, tries in cases.items():
            with new_product() as product:
                for case in tries:
                    cost, waited = measure(product, file)
                    if bool(cost.status) != (file == bomb):
                        raise BenchmarkError(f"{case}: the import ended with status {cost.status}.")
                    figures = f"{cost.seconds:5.1f} s  {cost.cpu_seconds:5.1f} CPU s  {cost.cpu_seconds / plain:4.1f}"
                    print(f"{case:30} {figures} x stock  {cost.megabytes:4.0f} MB  waited {waited:.1f} s", flush=True)


if __name__ == "__main__":
    run(main)
