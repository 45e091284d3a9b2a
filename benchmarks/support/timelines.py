"""Real posts from native JSON Lines files, as a timeline for each author."""

import argparse
import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from benchmarks.support.running import BenchmarkError, positive
from draftcast.errors import DraftcastError
from draftcast.history.native import parse_post
from draftcast.modelling.training.selection import MIN_POSTS, Target, usable_posts, with_count
from draftcast.plugin.languages import language_of
from draftcast.posts import SETTLING_TIME, Draft, Post

FOLDS = 5
LATEST_POSTS, LEARNED_SHARE = 1600, 0.75
FEWEST_TO_SPLIT = round(MIN_POSTS / LEARNED_SHARE)

Line = tuple[str, dict[str, Any]]  # where it is, and what it holds


def read_lines(path: Path) -> Iterator[Line]:
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if line.strip():
                place = f"{path}, line {number}"
                try:
                    yield place, {**json.loads(line)}
                except (ValueError, TypeError):
                    raise BenchmarkError(f"{place} is not a JSON object, as `draftcast export` prints.") from None


def read_pairs(path: Path) -> list[tuple[str, str]]:
    """The winning and the losing wording of each pair."""
    pairs = []
    for place, pair in read_lines(path):
        if pair.get("winner") not in ("a", "b") or not {"a", "b"} <= pair.keys():
            raise BenchmarkError(f'{place} is not like {{"a": "One wording", "b": "Another", "winner": "a"}}.')
        pairs.append((pair["a"], pair["b"]) if pair["winner"] == "a" else (pair["b"], pair["a"]))
    if not pairs:
        raise BenchmarkError(f"{path} has no pairs.")
    return pairs


def parse_posts(lines: Iterable[Line]) -> list[Post]:
    """Oldest first."""
    posts = []
    for place, record in lines:
        try:
            posts.append(parse_post(record))
        except DraftcastError as error:
            raise BenchmarkError(f"{place}: {error}") from None
    return sorted(posts, key=lambda post: post.created_at)


def read_posts(paths: Iterable[Path]) -> list[Post]:
    """Everyone's together."""
    return parse_posts(line for path in paths for file in jsonl_files(path) for line in read_lines(file))


def as_draft(post: Post) -> Draft:
    """What a compose box would know of it."""
    return replace(post.draft, followers=None, following=None)


@dataclass(eq=False)
class Timeline:
    author: str
    fold: int  # as `fitting/pooled.py --folds` deals a folder's authors
    lines: list[Line]

    @cached_property
    def posts(self) -> list[Post]:
        return parse_posts(self.lines)

    @cached_property
    def originals(self) -> list[Post]:
        return [post for post in usable_posts(self.posts) if post.kind == "original" and post.text.strip()]

    @cached_property
    def in_english(self) -> bool:
        """Mainly, among the latest posts whose language can be told."""
        languages = Counter(found.code for post in self.originals[-LATEST_POSTS:] if (found := language_of(post)))
        return 2 * languages["en"] >= languages.total()

    def counted(self, count: Target = "engagement") -> list[Post]:
        """The latest originals that have the count, without the last two days', which may not have settled."""
        posts = with_count(self.originals, count)
        return [post for post in posts if post.created_at < posts[-1].created_at - SETTLING_TIME][-LATEST_POSTS:]

    def split(self, count: Target = "engagement") -> tuple[list[Post], list[Post]]:
        """The older posts to learn from, and the later ones to judge."""
        posts = self.counted(count)
        cut = int(len(posts) * LEARNED_SHARE)
        return posts[:cut], posts[cut:]


def jsonl_files(path: Path) -> list[Path]:
    return sorted(path.glob("*.jsonl")) if path.is_dir() else [path]


def read_timelines(paths: Sequence[Path], fold: int | None = None, count: int | None = None) -> list[Timeline]:
    """`fold` and `count` choose within each folder, and among the files that are named singly."""
    groups = [jsonl_files(path) for path in paths if path.is_dir()] + [[path for path in paths if not path.is_dir()]]
    chosen = []
    for files in groups:
        lines = defaultdict(list)
        for place, record in (line for file in files for line in read_lines(file)):
            lines[str(record.get("author"))].append((place, record))
        found = [Timeline(author, at % FOLDS, own) for at, (author, own) in enumerate(lines.items())]
        found = [each for each in found if fold in (None, each.fold)]
        if count and count < len(found):
            found = [found[round(at * (len(found) - 1) / max(count - 1, 1))] for at in range(count)]
        chosen += found
    if not chosen:
        where = ", ".join(map(str, paths)) + ("" if fold is None else f", fold {fold}")
        raise BenchmarkError(f"No posts in {where}. Give .jsonl files, such as `draftcast export` prints.")
    return chosen


def long_enough(timelines: Iterable[Timeline], fewest: int, count: Target = "engagement") -> list[Timeline]:
    """Names those that it leaves out."""
    need = f"original posts with settled {'counts' if count == 'engagement' else count}"
    kept = []
    for timeline in timelines:
        if (size := len(timeline.counted(count))) >= fewest:
            kept.append(timeline)
        else:
            print(f"Skipped {timeline.author}, who has {size} of the {fewest} {need} needed.", file=sys.stderr)
    if not kept:
        raise BenchmarkError(f"Nothing to measure: no author has {fewest} {need}.")
    return kept


def longest_timeline(path: Path, fewest: int) -> Timeline:
    return long_enough([max(read_timelines([path]), key=lambda each: len(each.originals))], fewest)[0]


def add_timelines(parser: argparse.ArgumentParser, authors: int | None = None) -> None:
    parser.add_argument("timelines", nargs="+", type=Path, help="files or folders of what `draftcast export` prints")
    parser.add_argument("--authors", type=positive, default=authors, help="only this many of a folder, evenly spaced")
    parser.add_argument("--fold", type=int, choices=range(FOLDS), help="only a folder's authors K, K+5, ...")


def given_timelines(given: argparse.Namespace, fewest: int, count: Target = "engagement") -> list[Timeline]:
    return long_enough(read_timelines(given.timelines, given.fold, given.authors), fewest, count)
