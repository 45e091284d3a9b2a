"""Bluesky's feed items and post views."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from draftcast.history.findings import BACKDATED, Account, Finding, LeftOut, Withdrawn
from draftcast.history.handles import parse_author
from draftcast.history.native import parse_post
from draftcast.history.times import parse_time
from draftcast.posts import Author

Json = dict[str, Any]

BACKDATED_BY = timedelta(days=1)  # beyond which the app marks a post as "archived"
_MEDIA = ("images", "video", "gallery")
_GIF_HOSTS = ("https://media.tenor.com/", "https://static.klipy.com/")  # the GIF picker makes link cards to these


def account_of(profile: Json) -> Account:
    """An account whose handle no longer resolves goes by its DID."""
    name = profile["did"] if profile["handle"] == "handle.invalid" else profile["handle"]
    return Account(parse_author(f"bluesky:{name}"), parse_author(f"bluesky:{profile['did']}").handle)


def is_for_signed_in(profile: Json) -> bool:
    """Whether the account asks apps not to show it to people who are signed out."""
    labels = profile.get("labels") or ()
    return any(label.get("val") == "!no-unauthenticated" and not label.get("neg") for label in labels)


def from_feed_item(item: Json, extra: Json | None = None, author: Author | None = None) -> Iterator[Finding]:
    """A post's id is its record key. A repost's is the address of what was reposted."""
    view, reason = item.get("post", item), item.get("reason") or {}
    record, is_repost = view["record"], "by" in reason  # a pin is a reason too, but by nobody
    account = account_of(reason["by"] if is_repost else view["author"])
    author = author or account.author
    yield Account(author, account.account_id)
    if is_repost and view["author"].get("did") != account.account_id and is_for_signed_in(view["author"]):
        record = {}
    # The client sets `createdAt`. Like Bluesky's own feeds, believe it unless it is later than the server saw it.
    claimed, seen = _time(record.get("createdAt")), _time(view.get("indexedAt"))
    parent = "" if is_repost else ((record.get("reply") or {}).get("parent") or {}).get("uri", "")
    fields = {
        "id": view["uri"] if is_repost else view["uri"].rpartition("/")[2],
        "created_at": reason["indexedAt"] if is_repost else min(filter(None, (claimed, seen)), default=None),
        "is_repost": is_repost,
        "is_reply": bool(parent),
        "continues_thread": parent.startswith(f"at://{account.account_id}/"),
        "reposts": view.get("repostCount"),
        "replies": view.get("replyCount"),
        "likes": view.get("likeCount"),
        "quotes": view.get("quoteCount"),
    }
    if fields["created_at"] is None:
        yield LeftOut("dated impossibly")
    elif not is_repost and claimed and seen and seen - claimed > BACKDATED_BY:
        yield LeftOut(BACKDATED)  # nobody's feed showed it, so its counts say nothing
        yield Withdrawn(author, fields["id"], BACKDATED)
    else:
        yield parse_post(fields | _content(record) | (extra or {}), author)


def _time(written: object) -> datetime | None:
    with suppress(ValueError):
        return parse_time(written)
    return None


def _content(record: Json) -> Json:
    embed = record.get("embed") or {}
    kind = embed.get("$type", "").removeprefix("app.bsky.embed.")
    attached = (embed.get("media") or {}) if kind == "recordWithMedia" else embed
    card = (attached.get("external") or {}).get("uri", "")
    text, urls = _with_whole_links(record.get("text") or "", record.get("facets") or [])
    is_gif = card.startswith(_GIF_HOSTS)
    return {
        "text": text,
        "urls": urls if not card or is_gif or card in urls else [*urls, card],
        "has_media": is_gif or attached.get("$type", "").removeprefix("app.bsky.embed.") in _MEDIA,
        "is_quote": kind in ("record", "recordWithMedia"),
    }


def _with_whole_links(text: str, facets: list[Json]) -> tuple[str, list[str]]:
    """The app shortens a typed link to `site.com/pa...`. Words that merely carry a link stay as they are."""
    links = sorted(
        (facet["index"]["byteStart"], facet["index"]["byteEnd"], feature["uri"])
        for facet in facets
        for feature in facet.get("features") or ()
        if "uri" in feature and "index" in facet
    )
    data, parts, done = text.encode(errors="replace"), [], 0
    for start, end, uri in links:
        shown = data[start:end].removesuffix(b"...").removesuffix("…".encode())
        if start >= done and b"." in shown and shown in uri.encode(errors="replace"):
            parts += [data[done:start], uri.encode(errors="replace")]
            done = end
    return b"".join([*parts, data[done:]]).decode(errors="ignore"), [uri for _, _, uri in links]
