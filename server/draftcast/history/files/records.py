"""A row or a line in Draftcast's own fields, from a source that may not have kept to the rules."""

from dataclasses import replace
from typing import Any

from draftcast.history.findings import PRIVATE, LeftOut
from draftcast.history.native import parse_post
from draftcast.posts import COUNTS, Author, Post

_PRIVATE = {"direct", "private", "followers", "followersonly", "protected", "limited", "dm", "directmessage"}
_PRIVATE |= {"privatemessage", "privatemention", "circle", "mutualsonly"}


def own_post(record: Any, author: Author | None) -> Post | LeftOut:
    post = parse_post(record, author)
    if ("visibility" in record or "type" in record) and _PRIVATE & {
        plain(record.get(name)) for name in ("visibility", "type")
    }:
        return LeftOut(PRIVATE)
    if post.is_repost is None and post.text.startswith("RT @"):
        return replace(post, is_repost=True, **dict[str, Any].fromkeys(COUNTS))
    return post


def plain(label: object) -> str:
    """A header or a label, without its letter case, spaces and punctuation."""
    return "".join(filter(str.isalnum, str(label).casefold()))
