"""Draftcast's own format: a post or a draft as a JSON object. Absent and null mean unknown."""

from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from typing import Any

from draftcast.errors import InvalidInputError, TooLargeError
from draftcast.history.handles import parse_author
from draftcast.history.questions import AuthorNeededError
from draftcast.history.times import parse_time
from draftcast.history.values import parse_count, parse_draft_text, parse_flag, parse_id, parse_text, parse_urls, shown
from draftcast.posts import AUDIENCE_SIZES, FLAGS, STORED_COUNTS, Author, Draft, Post

MAX_POST_CHARACTERS = 100_000  # above any network's limit, with every link written out

Parser = Callable[[Any], object]

_DRAFT_PARSERS: dict[str, Parser] = {
    "created_at": parse_time,
    "text": parse_draft_text,
    **dict.fromkeys(FLAGS, parse_flag),
    "urls": parse_urls,
    **dict.fromkeys(AUDIENCE_SIZES, parse_count),
}
POST_PARSERS: dict[str, Parser] = {
    "id": parse_id,
    **_DRAFT_PARSERS,
    "text": parse_text,
    **dict.fromkeys(STORED_COUNTS, parse_count),
    "counted_at": parse_time,
    "undated": parse_flag,
}


def parse_draft(record: object, find_author: Callable[[str], Author] = parse_author) -> Draft:
    """A post's id and counts, and any unknown field, are ignored."""
    return Draft(**_parse_fields(record, _DRAFT_PARSERS, find_author))


def parse_post(record: object, author: Author | None = None) -> Post:
    """`author` stands in where the record names none. A repost's counts are dropped: they are not the author's."""
    fields = _parse_fields(record, POST_PARSERS, parse_author)
    if "created_at" not in fields:
        raise InvalidInputError("`created_at` is missing. Give each post its time, like 2024-03-31T14:05:00Z.")
    if fields.setdefault("author", author) is None:
        raise AuthorNeededError("`author` is missing. Say whose posts these are.")
    if len(fields["text"]) > MAX_POST_CHARACTERS:
        raise TooLargeError(f"`text` has more than {MAX_POST_CHARACTERS:,} characters. Shorten or remove the post.")
    if fields.get("is_repost"):
        fields |= dict.fromkeys(STORED_COUNTS)
    return Post(**fields)


def to_record(draft: Draft) -> dict[str, Any]:
    """A draft or post as plain JSON values, which parse back to an equal one."""
    known = ((name, getattr(draft, name, None)) for name in ("author", *POST_PARSERS))
    return {name: _plain(value) for name, value in known if value is not None}


def _plain(value: object) -> object:
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat().replace("+00:00", "Z")
    return str(value) if isinstance(value, Author) else list(value) if isinstance(value, tuple) else value


def _parse_fields(
    record: object, parsers: Mapping[str, Parser], find_author: Callable[[str], Author]
) -> dict[str, Any]:
    if not isinstance(record, dict):
        raise InvalidInputError(f'Expected a JSON object like {{"text": "Hello"}}, not {shown(record)}.')
    fields: dict[str, Any] = {}
    try:
        for name, value in record.items():
            if value is None:
                continue
            if name == "author" and value != "":
                fields[name] = find_author(parse_text(value))
            elif name in parsers and (parsed := parsers[name](value)) is not None:
                fields[name] = parsed
    except ValueError as problem:
        raise InvalidInputError(f"`{name}` {problem}.") from None
    if "text" not in fields:
        raise InvalidInputError('`text` is missing. Give the text, or "" where there is only an image or video.')
    return fields
