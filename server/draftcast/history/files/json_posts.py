"""JSON and JSON Lines files. Each item's shape tells its format."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import lru_cache
from itertools import compress
from typing import Any

from draftcast.errors import InvalidInputError
from draftcast.history.files.columns import header_of
from draftcast.history.files.doubts import looks_like_a_mark, looks_like_an_account
from draftcast.history.files.inputs import Input
from draftcast.history.files.json_records import Json, Records
from draftcast.history.files.json_values import json_values, open_json
from draftcast.history.files.options import ReadOptions
from draftcast.history.files.problems import at_line
from draftcast.history.files.records import own_post
from draftcast.history.findings import NOT_A_POST, Choices, Finding, LeftOut, Note, Recognised
from draftcast.history.native import POST_PARSERS
from draftcast.history.networks import bluesky, mastodon, x
from draftcast.history.questions import AmbiguousDatesError
from draftcast.history.times import AmbiguousDateError, parse_time
from draftcast.posts import COUNTS, Post

NATIVE = "Draftcast JSON"
_RECORD = "record"  # of no shape known here, so it is read as a table's row is
_NATIVE_FIELDS = frozenset(("author", "made_up", *POST_PARSERS))
_ASIDES = ("delete", "limit", "errors", "meta", "preferredUsername")  # a stream's notices, empty pages, actor.json
_WAYS_TO_COUNTS = {
    "Mastodon archive": "Archives made before Mastodon 4.3 hold no counts. Connect the account by its handle instead.",
    "X API v2": "These posts hold no counts. Fetch them again with tweet.fields=public_metrics.",
}
_NO_COUNTS = "These posts hold no counts. Connect the account by its handle instead."


def read_json(file: Input, options: ReadOptions) -> Iterator[Finding]:
    reader, formats, uncounted, counted = _Reader(options), set(), "", False
    records, is_record, last_record = Records(), bytearray(), None
    for line, value in _items(file):
        if (
            last_record and _flat_keys(value) == last_record
        ):  # as most are: the same keys mean the same format, and no new column
            is_record.append(True)
            continue
        name, findings = reader.read(value)
        is_record.append(name == _RECORD)
        if name == _RECORD:
            records.see(value)
            last_record = _flat_keys(value)
            continue
        if name and name not in formats:
            formats.add(name)
            yield Recognised(file.name, name)
        for finding in at_line(line, findings):
            if not counted and isinstance(finding, Post) and not finding.is_repost:
                counted, uncounted = name == NATIVE or finding.engagement is not None, name
            yield finding
    yield from reader.outbox.finish()
    if uncounted and not counted:
        raise InvalidInputError(_WAYS_TO_COUNTS.get(uncounted, _NO_COUNTS))
    yield from records.read(file.name, options, lambda: compress(_items(file), is_record))
    if unused := sorted(reader.ignored | records.unused):
        yield Note(f"{file.name}: these fields were not used: {', '.join(name[:40] for name in unused[:20])}.")


def _flat_keys(item: Any) -> tuple[str, ...] | None:
    """Of an object whose keys alone tell its format."""
    is_flat = isinstance(item, dict) and "data" not in item and dict not in map(type, item.values())
    return tuple(item) if is_flat else None


def _items(file: Input) -> Iterator[tuple[int, Any]]:
    with open_json(file.open()) as stream:
        for line, value in json_values(stream):
            if isinstance(value, dict) and "data" in value and _lists_records(value):
                yield from ((line, record) for record in value["data"])
            else:
                yield line, value


class _Reader:
    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._is_native = lru_cache(maxsize=256)(self._has_native_fields)
        self.outbox = mastodon.Outbox(options.author)
        self.ignored: set[str] = set()

    def read(self, item: Any) -> tuple[str, Iterator[Finding]]:
        """The item's format, and its findings, which are read only when asked for."""
        author = self._options.author
        if not isinstance(item, dict) or (not self._options.columns and _NATIVE_FIELDS.issuperset(item)):
            return NATIVE, self._native(item)
        if _has(item.get("post", item), "record", "uri", "author"):
            return "Bluesky feed", bluesky.from_feed_item(item)
        if _has(item.get("account"), "acct") and "content" in item:
            return "Mastodon statuses", mastodon.from_status(item)
        if "actor" in item and "type" in item:
            return "Mastodon archive", self.outbox.read(item)
        if _is_v1(item.get("tweet")):
            return "X archive", x.from_v1(item["tweet"], author)
        if _is_v1(item):
            return "X API v1.1", x.from_v1(item, author)
        if isinstance(item.get("data"), list) or _has(item.get("data"), "id", "text"):
            return "X API v2", x.from_v2_page(item, author)
        if "public_metrics" in item or "edit_history_tweet_ids" in item or "edit_history_post_ids" in item:
            return "X API v2", x.from_v2(item, author)
        if "text" not in item and any(name in item for name in _ASIDES) and not _has_likes(item):
            return "", iter([LeftOut(NOT_A_POST)])
        names = tuple(item)
        if dict in map(type, item.values()):
            names = tuple(name for key, value in item.items() for name in _names(key, value))
        return (NATIVE, self._native(item)) if self._is_native(names) else (_RECORD, iter(()))

    def _has_native_fields(self, names: tuple[str, ...]) -> bool:
        """Whether they are the native format's, and any others mean nothing, and look like nothing."""
        others = tuple(name for name in names if name not in _NATIVE_FIELDS)
        if self._options.columns or "text" not in names or "created_at" not in names:
            return False
        if any(looks_like_a_mark(name) or ("author" not in names and looks_like_an_account(name)) for name in others):
            return False
        header = header_of(names, {}, self._options.layouts())
        if header.layout or not {names[place] for place in header.unknown}.issuperset(others):
            return False
        self.ignored.update(others[: max(0, 20 - len(self.ignored))])
        return True

    def _native(self, item: Any) -> Iterator[Finding]:
        options, is_object = self._options, isinstance(item, dict)
        if is_object and (options.zone or options.date_order):
            item = item | {"created_at": self._time(item.get("created_at"))}
        yield (post := own_post(item, options.author))
        if item.get("made_up") is True and isinstance(post, Post) and post.author:
            yield Choices(post.author, None, "UTC", True, None, frozenset(), [])

    def _time(self, value: object) -> datetime | None:
        try:
            return parse_time(value, self._options.zone or UTC, self._options.date_order)
        except AmbiguousDateError as problem:
            raise AmbiguousDatesError(f"`created_at` {problem}") from None
        except ValueError as problem:
            raise InvalidInputError(f"`created_at` {problem}.") from None


def _names(key: str, value: object) -> list[str]:
    return [f"{key}.{inner}" for inner in value] if isinstance(value, dict) else [key]


def _has(value: object, *names: str) -> bool:
    return isinstance(value, dict) and all(name in value for name in names)


def _has_likes(item: Json) -> bool:
    """Under another name than X's API gives them."""
    return any(name.lower().startswith(("like", "nlike", "favorites", "favourite")) for name in item)


def _is_v1(item: object) -> bool:
    if not isinstance(item, dict):
        return False
    named = "id_str" in item or _has(item.get("user"), "screen_name")
    return named and ("favorite_count" in item or ("created_at" in item and not _has_likes(item)))


def _lists_records(item: Json) -> bool:
    """Whether `data` holds posts of some other shape than on a page of X's."""
    rows = item["data"]
    return isinstance(rows, list) and any(isinstance(row, dict) and not _is_v2(row) for row in rows)


def _is_v2(row: Json) -> bool:
    return "public_metrics" in row or (
        _has(row, "id", "text") and row.keys().isdisjoint(COUNTS) and not _has_likes(row)
    )
