"""One pass over the interfaces: its inputs, the outside services' stand-ins, and the timings so far."""

import csv
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import psutil
from tests.history.stand_ins import Bluesky, Mastodon, Network, X
from tests.support.language_model import LanguageModel

from benchmarks.scale.bench import AUTHOR, Bench
from benchmarks.support.product import Product
from draftcast.posts import Author

TEXT = "We must act on climate change now. Read the report: https://example.org/report #climate"
REWRITE = "Now we must act on climate change. Read the report: https://example.org/report #climate"
DRAFT = {"author": str(AUTHOR), "text": TEXT}


@dataclass(frozen=True)
class Size:
    name: str
    authors: int
    history: int  # of the author in view
    new_posts: int  # in a file to import
    fetched: int  # posts that each network has
    plan_rows: int  # also the drafts in a batch
    candidates: int  # rewrites to judge


class Timing(NamedTuple):
    seconds: float
    cpu_seconds: float


@dataclass
class Visit:
    bench: Bench
    product: Product
    size: Size
    networks: dict[str, Network]
    timings: dict[str, Timing] = field(default_factory=dict)
    forgotten: list[str] = field(default_factory=list)

    @cached_property
    def candidates(self) -> list[str]:
        return [REWRITE.replace(".", "!" * at or ".", 1) for at in range(self.size.candidates)]

    @cached_property
    def plan(self) -> Path:
        path = self.product.folder / "plan.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([["Text"], *([text] for text in self.bench.drafts(self.size.plan_rows))])
        return path

    def new_posts(self, handle: str) -> Path:
        """Of an author who is not stored yet, in texts that have not been encoded."""
        posts = self.bench.timeline(self.size.new_posts, Author("x", handle), skip=15_000)
        return self.product.write(f"{handle}.jsonl", posts)

    @contextmanager
    def timing(self, what: str, times: int = 1) -> Iterator[None]:
        """The CPU is that of all the processes that this one has started."""
        cpu, started = _children_cpu(), time.perf_counter()
        yield
        self.timings[what] = Timing((time.perf_counter() - started) / times, (_children_cpu() - cpu) / times)

    def expect(self, everything: Iterable[str], timed: Iterable[str]) -> None:
        self.forgotten += sorted(set(everything) - set(timed))


def _children_cpu() -> float:
    own = psutil.Process()
    seconds = sum(own.cpu_times()[2:4])  # of those that have ended
    for child in own.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(child.cpu_times()[:4])
    return seconds


@contextmanager
def stand_ins(bench: Bench, size: Size) -> Iterator[tuple[dict[str, Network], dict[str, str]]]:
    """The three networks and a language model on loopback, and the settings that lead to them."""
    networks, model = {"bluesky": Bluesky(), "mastodon": Mastodon(), "x": X()}, LanguageModel(REWRITE)
    for network in networks.values():
        network.page_size = 100
        for post in bench.timeline(size.fetched):
            network.publish(post.created_at, post.text, post.likes or 0)
    with ExitStack() as running:
        for server in *networks.values(), model:
            running.callback(server.start().stop)
        bluesky, mastodon, x = (network.url for network in networks.values())
        yield networks, model.settings(bluesky_api=bluesky, mastodon_servers=f"social.example={mastodon}", x_api=x)
