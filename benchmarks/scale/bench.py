"""What the parts share: real posts at any size, and stores that are trained once and then copied."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path

from benchmarks.support.product import Cost, Product, new_product, timed
from benchmarks.support.running import BenchmarkError, Targets
from benchmarks.support.timelines import read_posts, read_timelines
from draftcast.posts import Author, Post
from draftcast.services.application import Application
from draftcast.settings import Settings
from draftcast.store.authors import list_authors
from draftcast.store.models import add_version, get_blob, put_in_use, version_in_use

AUTHOR = Author("x", "subject")
USUAL, LONG = 3000, 30_000  # posts in a history
NEWER = 20  # posts kept back, to come after any history
TEXTS = LONG + NEWER
END, GAP = datetime(2024, 1, 1, tzinfo=UTC), timedelta(hours=3)


def crowd(size: int) -> list[Author]:
    return [Author("x", f"author{number}") for number in range(size)]


def score_waits(product: Product, texts: Iterable[str], author: Author = AUTHOR) -> list[float]:
    """In milliseconds."""
    return [1000 * timed(product.ask, "/api/v1/score", {"author": str(author), "text": text}) for text in texts]


def share_model(product: Product, owner: Author) -> None:
    """Give every author without a model a copy of the owner's, which costs as much to serve as their own would."""
    with closing(Application(Settings.from_environment(product.env))) as app:
        with app.database.read() as connection:
            in_use = {(str(each), each.id): version_in_use(connection, each.id) for each in list_authors(connection)}
            version = next(found for (name, _), found in in_use.items() if name == str(owner))
            blob = get_blob(connection, version.id)
        facts = {name: value for name, value in asdict(version).items() if name not in ("id", "size", "in_use")}
        for author_id in (author_id for (_, author_id), found in in_use.items() if not found):
            with app.database.write() as connection:
                put_in_use(connection, add_version(connection, blob, **facts | {"author_id": author_id}))


class Bench(Targets):
    def __init__(self, timelines: Path, network: Path, folder: Path, soak_minutes: int) -> None:
        super().__init__()
        self.folder, self.soak_minutes = folder, soak_minutes
        self._timelines, self._network = timelines, network
        self._trainings: dict[int, Cost] = {}

    @cached_property
    def network(self) -> list[Post]:
        return read_posts([self._network])

    @cached_property
    def originals(self) -> list[Post]:
        """Each text once, newest first, starting with the longest timeline in English."""
        found: dict[str, Post] = {}
        for timeline in sorted(read_timelines([self._timelines]), key=lambda each: -len(each.lines)):
            if len(found) < TEXTS and timeline.in_english:
                found |= {post.text: post for post in reversed(timeline.originals)}
        if len(found) < TEXTS:
            raise BenchmarkError(f"This needs {TEXTS:,} different original posts in English, and has {len(found):,}.")
        return list(found.values())

    def timeline(self, count: int, author: Author = AUTHOR, skip: int = 0) -> list[Post]:
        """Timelines of any length end in the same posts, unless they `skip` some."""
        return _dated(self.originals[NEWER + skip :][:count], author, END)

    def newer_posts(self) -> list[Post]:
        return _dated(self.originals[:NEWER], AUTHOR, END + NEWER * GAP)

    def drafts(self, count: int, skip: int = 0) -> list[str]:
        """Texts that AUTHOR's model has not learned from."""
        return [post.text for post in self.originals[NEWER + USUAL + skip :][:count]]

    def first_training(self, posts: int) -> Cost:
        """Of AUTHOR, with a history of this length. It is run once, and `trained` copies the result."""
        if posts not in self._trainings:
            with new_product(home=self.folder / str(posts)) as product:
                product.store(self.timeline(posts))
                product.run("download")
                self._trainings[posts] = product.cost("train", AUTHOR)
        return self._trainings[posts]

    @contextmanager
    def trained(self, posts: int, **settings: object) -> Iterator[Product]:
        self.first_training(posts)
        with new_product(**settings) as product:
            shutil.copytree(self.folder / str(posts), product.folder / "home")
            yield product

    def add_crowd(self, product: Product, size: int) -> list[Author]:
        """Authors of 60 posts each."""
        authors = crowd(size)
        product.store(post for at, author in enumerate(authors) for post in self.timeline(60, author, skip=20 * at))
        return authors


def _dated(newest_first: list[Post], author: Author, end: datetime) -> list[Post]:
    made_up = {"author": author, "counted_at": None, "undated": None}
    return [replace(post, created_at=end - back * GAP, **made_up) for back, post in enumerate(newest_first)][::-1]
