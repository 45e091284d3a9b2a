"""JSON and JSON Lines files. Each item's shape tells its format."""

from collections.abc import Iterator
from datetime import UTC
from typing import Any

from draftcast.errors import InvalidInputError
from draftcast.history.files.columns import fields_of
from draftcast.history.files.inputs import Input
from draftcast.history.files.json_values import json_values, open_json
from draftcast.history.files.options import ReadOptions
from draftcast.history.files.problems import at_line
from draftcast.history.files.records import own_post
from draftcast.history.findings import NOT_A_POST, Choices, Finding, LeftOut, Note, Recognised
from draftcast.history.native import POST_PARSERS
from draftcast.history.networks import bluesky, mastodon, x
from draftcast.history.questions import AmbiguousDatesError
from draftcast.history.times import AmbiguousDateError, parse_time, with_time_of_day
from draftcast.posts import COUNTS, Post

NATIVE = "Draftcast JSON"
_NATIVE_FIELDS = frozenset(("author", "made_up", *POST_PARSERS))
_ASIDES = ("delete", "limit", "errors", "meta", "preferredUsername")  # a stream's notices, empty pages, actor.json
_WAYS_TO_COUNTS = {
    "Mastodon archive": "Archives made before Mastodon 4.3 hold no counts. Connect the account by its handle instead.",
    "X API v2": "These posts hold no counts. Fetch them again with tweet.fields=public_metrics.",
}
_NO_COUNTS = "These posts hold no counts. Connect the account by its handle instead."


def read_json(file: Input, options: ReadOptions) -> Iterator[Finding]:
    reader, formats, uncounted, counted = _Reader(options), set(), "", False
    with open_json(file.open()) as stream:
        for line, value in json_values(stream):
            name, findings = reader.read(value)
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
    if reader.ignored:
        yield Note(f"{file.name}: these fields were not used: {', '.join(sorted(reader.ignored)[:20])}.")


class _Reader:
    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._plain = not (options.columns or options.zone or options.date_order)
        self.outbox = mastodon.Outbox(options.author)
        self.ignored: set[str] = set()

    def read(self, item: Any) -> tuple[str, Iterator[Finding]]:
        """The item's format, and its findings, which are read only when asked for."""
        author = self._options.author
        if not isinstance(item, dict) or _NATIVE_FIELDS.issuperset(item):
            return NATIVE, self._native(item)
        if "record" in item or isinstance(item.get("post"), dict):
            return "Bluesky feed", bluesky.from_feed_item(item)
        if isinstance(item.get("account"), dict) and "content" in item:
            return "Mastodon statuses", mastodon.from_status(item)
        if "actor" in item and "type" in item:
            return "Mastodon archive", self.outbox.read(item)
        if isinstance(item.get("tweet"), dict):
            return "X archive", x.from_v1(item["tweet"], author)
        if "id_str" in item or isinstance(item.get("user"), dict):
            return "X API v1.1", x.from_v1(item, author)
        if isinstance(item.get("data"), list | dict) and not _lists_own_posts(item):
            return "X API v2", x.from_v2_page(item, author)
        if "public_metrics" in item or "edit_history_tweet_ids" in item:
            return "X API v2", x.from_v2(item, author)
        if "text" not in item and any(name in item for name in _ASIDES):
            return "", iter([LeftOut(NOT_A_POST)])
        records = item["data"] if _lists_own_posts(item) else [item]
        return NATIVE, (finding for record in records for finding in self._native(record))

    def _native(self, item: Any) -> Iterator[Finding]:
        made_up = isinstance(item, dict) and item.pop("made_up", None) is True
        if isinstance(item, dict) and not (self._plain and _NATIVE_FIELDS.issuperset(item)):
            item = self._renamed(item)
        yield (post := own_post(item, self._options.author))
        if made_up and isinstance(post, Post) and post.author:
            yield Choices(post.author, None, "UTC", True, None, frozenset(), [])

    def _renamed(self, item: dict[str, Any]) -> dict[str, Any]:
        """Fields may go by the names that spreadsheet columns do."""
        names = tuple(item)
        places = fields_of(names, tuple(self._options.columns.items()))
        record = {field: item[names[place]] for field, place in places.items()}
        if len(self.ignored) < 20:
            self.ignored.update(name[:40] for place, name in enumerate(names) if place not in places.values())
        time = with_time_of_day(record.get("created_at"), record.get("clock"))
        try:
            return record | {"created_at": parse_time(time, self._options.zone or UTC, self._options.date_order)}
        except AmbiguousDateError as problem:
            raise AmbiguousDatesError(f"`created_at` {problem}") from None
        except ValueError as problem:
            raise InvalidInputError(f"`created_at` {problem}.") from None


def _lists_own_posts(item: dict[str, Any]) -> bool:
    """Whether `data` holds posts with their counts beside the text, unlike a page of X's."""
    rows = item.get("data")
    return isinstance(rows, list) and any(isinstance(row, dict) and not row.keys().isdisjoint(COUNTS) for row in rows)
