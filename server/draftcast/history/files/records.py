"""A row or a line in Draftcast's own fields, from a source that may not have kept to the rules."""

from typing import Any

from draftcast.history.files.cells import plain
from draftcast.history.findings import PRIVATE, LeftOut
from draftcast.history.native import parse_post
from draftcast.posts import Author, Post

_PRIVATE = {"direct", "private", "followers", "followersonly", "protected", "limited", "dm", "directmessage"}
_PRIVATE |= {"privatemessage", "privatemention", "circle", "mutualsonly"}


def own_post(record: Any, author: Author | None) -> Post | LeftOut:
    post = parse_post(record, author)
    kinds = record.get("type")
    if any(
        plain(it) in _PRIVATE
        for it in (record.get("visibility"), *(kinds if isinstance(kinds, list) else [kinds]))
        if it
    ):
        return LeftOut(PRIVATE)
    if post.is_repost is None and post.text.startswith("RT @"):
        return parse_post(record | {"is_repost": True}, author)
    return post
