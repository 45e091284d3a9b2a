"""Times `draftcast import` on made-up posts in each kind of file, with its peak memory.

    python benchmarks/importing.py [--posts 100000] [--media-mb 2048]

"stock" is the plainest loader there is, in the same run: json.loads and one executemany into SQLite, with no checks
or merging. "waited" is the longest that another writer, such as a sign-in, had to wait during the import.
"""

import argparse
import csv
import json
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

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


def write_lines(path: Path, count: int) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(post) + "\n" for post in posts(count))
    return path


def write_table(path: Path, count: int) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.DictWriter(file, ["author", "id", "created_at", "text", "reposts", "likes"], extrasaction="ignore")
        table.writeheader()
        table.writerows(posts(count))
    return path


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


def measure(file: Path, home: Path) -> tuple[int, float, float, float, float]:
    """The exit status, wall and CPU seconds, peak megabytes, and another writer's longest wait."""
    command = [str(Path(sys.executable).with_name("draftcast"))]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("DRAFTCAST_")}
    options: dict[str, Any] = {"env": environment | {"DRAFTCAST_HOME": str(home)}, "stdout": subprocess.DEVNULL}
    subprocess.run([*command, "export"], check=True, **options)  # makes the database
    start, waited = time.perf_counter(), 0.0
    process = subprocess.Popen([*command, "import", str(file)], stderr=subprocess.DEVNULL, **options)
    with closing(sqlite3.connect(home / "draftcast.db", timeout=300, isolation_level=None)) as other:
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            asked = time.perf_counter()
            other.executescript("BEGIN IMMEDIATE; COMMIT")
            waited = max(waited, time.perf_counter() - asked)
            time.sleep(0.02)
    process.returncode, usage = os.waitstatus_to_exitcode(ended[1]), ended[2]
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return process.returncode, time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes, waited


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--posts", type=int, default=100_000)
    parser.add_argument("--media-mb", type=int, default=2048)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        lines = write_lines(folder / "posts.jsonl", given.posts)
        cases = {
            "JSON Lines": lines,
            "the same again": lines,
            "CSV": write_table(folder / "posts.csv", given.posts),
            f"X archive, {given.media_mb:,} MB of media": write_archive(folder / "x.zip", given.posts, given.media_mb),
            "ZIP bomb of 1 GB": write_bomb(folder / "bomb.zip"),
        }
        plain = stock(lines, folder / "stock.db")
        print(f"{given.posts:,} posts; stock takes {plain:.2f} CPU seconds")
        for case, file in cases.items():
            status, wall, cpu, megabytes, waited = measure(file, folder / f"home of {file.name}")
            if bool(status) != ("bomb" in case):
                sys.exit(f"{case}: the import ended with status {status}")
            figures = f"{wall:5.1f} s  {cpu:5.1f} CPU s  {cpu / plain:4.1f} x stock  {megabytes:4.0f} MB"
            print(f"{case:30} {figures}  waited {waited:.1f} s")


if __name__ == "__main__":
    main()
