"""The installed `draftcast` from outside: its commands, and its server on loopback, in an empty data folder."""

import http.client
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from tests.support.deployment import Deployment
from tests.support.timelines import write_jsonl

from benchmarks.support.running import BenchmarkError
from draftcast.history.native import to_record
from draftcast.posts import Draft, Post
from draftcast.settings import PREFIX

# The caller's settings that choose what is measured. No other is passed on, so no real store is touched.
MODEL_SETTINGS = ("pooled_model", "encoder", "multilingual_encoder", "disabled_plugins", "rewrite_checker")


@dataclass
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float
    status: int


def timed(work: Callable[..., object], *arguments: object, clock: Callable[[], float] = time.perf_counter) -> float:
    start = clock()
    work(*arguments)
    return clock() - start


def from_anywhere(name: str) -> str:
    """A setting or recipe that may be a path, for commands that run in another folder."""
    return str(Path(name).resolve()) if Path(name).exists() else name


class Product(Deployment):
    token: str | None = None  # for `ask`, in place of an admin's

    def run(self, *words: object) -> str:
        try:
            return super().run(*words)
        except AssertionError as failure:
            raise BenchmarkError(f"`draftcast {words[0]}` failed:\n{failure}".strip()) from None

    def cost(self, *words: object, check: bool = True, typed: str = "") -> Cost:
        """Of one whole command. Not on Windows."""
        log, started = self.folder / "command.log", time.perf_counter()
        with log.open("wb") as output:
            streams = {"stdin": subprocess.PIPE, "stdout": output, "stderr": output}
            process = subprocess.Popen(["draftcast", *map(str, words)], env=self.env, cwd=self.folder, **streams)
            with process.stdin as keyboard:
                keyboard.write(typed.encode())
            _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - started, os.waitstatus_to_exitcode(status)
        if process.returncode and check:
            raise BenchmarkError(f"`draftcast {words[0]}` failed:\n{log.read_text()[-500:]}")
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Cost(seconds, usage.ru_utime + usage.ru_stime, megabytes, process.returncode)

    def write(self, name: str, drafts: Iterable[Draft]) -> Path:
        return write_jsonl(self.folder / name, map(to_record, drafts))

    def store(self, posts: Iterable[Draft]) -> None:
        self.import_posts(map(to_record, posts))

    def train_now(self, models: Iterable[object], recipe: str | None = None) -> None:
        self.run("train", *models, *(["--recipe", from_anywhere(recipe)] if recipe else []))

    def learn(self, posts: Sequence[Post], recipe: str | None = None) -> None:
        self.store(posts)
        self.train_now(sorted({post.author for post in posts}), recipe)

    def score(self, drafts: Sequence[Draft]) -> list[dict[str, Any]]:
        """They go in shuffled, since each must be scored alone, as in a compose box."""
        order = np.random.default_rng(0).permutation(len(drafts))
        output = self.run("score", "--batch", self.write("drafts.jsonl", (drafts[at] for at in order)))
        answers = dict(zip(order, map(json.loads, output.split("\n")), strict=True))
        if not all(0 <= answer["score"] <= 100 for answer in answers.values()):
            raise BenchmarkError("A score is not between 0 and 100.")
        return [answers[at] for at in range(len(drafts))]

    def ask(self, path: str, body: object = None) -> bytes:
        """A GET, or with a body a POST, which must succeed. This client costs less than `requests`."""
        headers = {"Authorization": f"Bearer {self.token or self.admin_token}", "Content-Type": "application/json"}
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)) as connection:
            connection.request(*(("GET", path, None) if body is None else ("POST", path, json.dumps(body))), headers)
            answer = connection.getresponse()
            content = answer.read()
        if answer.status >= 300:
            raise BenchmarkError(f"{path} answered {answer.status}: {content[:300]!r}")
        return content


@contextmanager
def new_product(**settings: object) -> Iterator[Product]:
    """With the default settings, but for no limit on the rate of requests."""
    chosen = {name: from_anywhere(it) for name in MODEL_SETTINGS if (it := os.environ.get(PREFIX + name.upper()))}
    defaults = {"web_workers": None, "worker_niceness": None, "requests_per_minute": 1_000_000}
    with tempfile.TemporaryDirectory() as folder:
        product = Product(folder, **chosen | defaults | settings)
        try:
            yield product
        finally:
            with redirect_stdout(None):
                product.__exit__()
