"""What the parts share: real posts at any size, a deployment with its default settings, and the report."""

import http.client
import json
import os
import subprocess
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, redirect_stdout
from dataclasses import asdict, dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

from tests.support.deployment import Deployment

from draftcast.services.application import Application
from draftcast.settings import Settings
from draftcast.store.authors import list_authors
from draftcast.store.models import add_version, get_blob, put_in_use, version_in_use

AUTHOR = "x:subject"


@dataclass
class Cost:
    seconds: float
    megabytes: float


class Server(Deployment):
    def cost(self, *words: object) -> Cost:
        """Of one whole `draftcast` command."""
        started = time.perf_counter()
        with (self.folder / "command.log").open("wb") as log:
            process = subprocess.Popen(
                ["draftcast", *map(str, words)], env=self.env, cwd=self.folder, stdout=log, stderr=log
            )
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise RuntimeError(f"draftcast {words[0]} failed: {(self.folder / 'command.log').read_text()[-500:]}")
        return Cost(time.perf_counter() - started, usage.ru_maxrss / 1024)

    def ask(self, path: str, body: object = None) -> float:
        """Milliseconds until an answer, which must be a success. Without a body it is a GET."""
        headers = {"Authorization": f"Bearer {self.admin_token}", "Content-Type": "application/json"}
        started = time.perf_counter()
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)) as connection:
            connection.request(
                "GET" if body is None else "POST", path, None if body is None else json.dumps(body), headers
            )
            answer = connection.getresponse()
            content = answer.read()
        if answer.status >= 300:
            raise RuntimeError(f"{path} answered {answer.status}: {content[:300]!r}")
        return 1000 * (time.perf_counter() - started)

    def scores(self, texts: Iterable[str], author: str = AUTHOR) -> list[float]:
        return [self.ask("/api/v1/score", {"author": author, "text": text}) for text in texts]

    def share_model(self, owner: str) -> None:
        """Give every other author a copy of one author's model, which costs as much to serve as their own would."""
        database = Application(Settings.from_environment(self.env)).database
        with database.read() as connection:
            everyone = {str(author): author.id for author in list_authors(connection)}
            version = version_in_use(connection, everyone.pop(owner))
            blob = get_blob(connection, version.id)
        facts = {name: value for name, value in asdict(version).items() if name not in ("id", "size", "in_use")}
        for author_id in everyone.values():
            with database.write() as connection:
                put_in_use(connection, add_version(connection, blob, **facts | {"author_id": author_id}))
        database.close()


@dataclass
class Bench:
    data: Path
    folder: Path
    missed: int = 0

    @contextmanager
    def server(self, name: str, **settings: Any) -> Iterator[Server]:
        defaults = {"web_workers": None, "worker_niceness": None, "requests_per_minute": 1_000_000}
        server = Server(self.folder / name, **defaults | settings)
        try:
            yield server
        finally:
            with redirect_stdout(None):
                server.__exit__()

    def read(self, path: str) -> list[dict[str, Any]]:
        return [json.loads(line) for line in (self.data / path).read_text("utf-8").split("\n") if line]

    @cached_property
    def originals(self) -> list[dict[str, Any]]:
        """Real posts, each text once, starting with the longest timeline."""
        paths = sorted((self.data / "authors").glob("*.jsonl"), key=lambda path: -path.stat().st_size)
        posts = (post for path in paths[:12] for post in reversed(self.read(f"authors/{path.name}")))
        return list({post["text"]: post for post in posts if not (post["is_reply"] or post["is_repost"])}.values())

    def timeline(self, count: int, author: str = AUTHOR, skip: int = 0) -> list[dict[str, Any]]:
        """Real texts and counts under a made-up name and dates. Timelines of any length end in the same posts."""
        end = datetime(2024, 1, 1, tzinfo=UTC)
        return [
            post | {"author": author, "created_at": (end - timedelta(hours=3 * back)).isoformat()}
            for back, post in enumerate(self.originals[skip : skip + count])
        ][::-1]

    def drafts(self, count: int, skip: int = 0) -> list[str]:
        return [post["text"] for post in self.originals[3000 + skip : 3000 + skip + count]]

    def report(
        self, what: str, value: float, detail: str = "", *, most: float | None = None, least: float | None = None
    ) -> None:
        missed = (most is not None and value > most) or (least is not None and value < least)
        self.missed += missed
        target = f"at most {most:g}" if most is not None else f"at least {least:g}" if least is not None else ""
        print(f"  {what:58}{value:9.2f}  {target:14}{'MISSED' if missed else '':8}{detail}", flush=True)

    def ratio(self, what: str, one: float, other: float, unit: str, **target: float) -> None:
        self.report(what, one / other, f"{one:.2f} / {other:.2f} {unit}", **target)
