"""Mastodon's statuses, and the ActivityPub activities of its archives."""

import html
import re
from collections.abc import Iterator
from typing import Any

from draftcast.history.findings import NOT_A_POST, PRIVATE, Account, Finding, LeftOut
from draftcast.history.handles import author_at, parse_author, post_id_at
from draftcast.history.native import parse_post
from draftcast.history.questions import AuthorNeededError
from draftcast.history.values import parse_count
from draftcast.posts import Author

Json = dict[str, Any]

PUBLIC_VISIBILITIES = ("public", "unlisted")
_PUBLIC_AUDIENCES = ("https://www.w3.org/ns/activitystreams#Public", "as:Public", "Public")
_TAG = re.compile(r"<(/?\w+)(?!\w)([^<>]*)>")
_ATTRIBUTE = re.compile(r"""\b(href|class)=["']([^"']*)""")
_BREAKS = {"br": "\n", "/p": "\n\n", "/li": "\n", "/blockquote": "\n\n", "/pre": "\n\n"}


def account_of(account: Json) -> Account:
    """The profile's address serves as the id, since each server numbers accounts its own way."""
    at_home = author_at(account["url"])
    author = parse_author(f"mastodon:{account['acct']}") if at_home is None or "@" in account["acct"] else at_home
    return Account(author, str(at_home or author))


def from_status(status: Json, author: Author | None = None) -> Iterator[Finding]:
    shown = status.get("reblog") or status
    if status["visibility"] not in PUBLIC_VISIBILITIES or shown["visibility"] not in PUBLIC_VISIBILITIES:
        yield LeftOut(PRIVATE)
        return
    profile = status["account"]
    account = account_of(profile)
    author = author or account.author
    yield Account(author, account.account_id)
    text, urls = text_and_links(shown["content"], author_at(profile["url"]) or author)
    card = (shown.get("card") or {}).get("url")
    parent_account = status.get("in_reply_to_account_id")
    # A reply whose parent was deleted is shown, and archived, as a post of its own. What was known of it stands.
    is_reply = True if status.get("in_reply_to_id") else None if parent_account else False
    record = {
        "id": _status_id(status.get("uri") or "") or status["id"],  # the home server's id, whichever server answered
        "created_at": status["created_at"],
        "text": text or shown.get("spoiler_text") or "",
        "urls": urls or ([card] if card else []),
        "has_media": bool(shown.get("media_attachments")),
        "is_repost": shown is not status,
        "is_reply": is_reply,
        "continues_thread": is_reply and parent_account == profile["id"],
        "is_quote": bool(shown.get("quote")),
        "reposts": status.get("reblogs_count"),
        "replies": status.get("replies_count"),
        "likes": status.get("favourites_count"),
        "quotes": status.get("quotes_count"),
        "followers": public_count(profile.get("followers_count")),
        "following": public_count(profile.get("following_count")),
    }
    yield parse_post(record, author)


class Outbox:
    """Reads an archive's activities in order. Boosts name no handle, so they wait for a post that does."""

    def __init__(self, author: Author | None) -> None:
        self._given = author if author and author.network == "mastodon" else None
        self._author: Author | None = None
        self._waiting: list[Json] = []

    def read(self, activity: Json) -> Iterator[Finding]:
        note = activity.get("object")
        if activity["type"] not in ("Create", "Announce"):
            yield LeftOut(NOT_A_POST)
        elif not _is_public(activity if "to" in activity or not isinstance(note, dict) else note):
            yield LeftOut(PRIVATE)
        elif activity["type"] == "Announce":
            self._author = self._author or author_at(activity["actor"])
            boost = {"id": _status_id(activity["id"]), "created_at": activity["published"], "is_repost": True}
            self._waiting.append({**boost, "text": ""})
        else:
            yield from self._read_note(activity["object"], activity["actor"])
        if self._author:
            yield from self.finish()

    def finish(self) -> Iterator[Finding]:
        waiting, self._waiting = self._waiting, []
        return (parse_post(boost, self._author or self._given) for boost in waiting)

    def _read_note(self, note: Json, actor: str) -> Iterator[Finding]:
        self._author = author_at(note.get("url") or actor) or self._author
        author = self._author or self._given
        if author is None:
            raise AuthorNeededError("The archive does not say whose it is. Name the author, as name@host.")
        if self._author:
            yield Account(author, str(author))
        text, urls = text_and_links(note.get("content") or "", author)
        parent = note.get("inReplyTo") or ""
        record = {
            "id": _status_id(note["id"]),
            "created_at": note["published"],
            "text": text or note.get("summary") or "",
            "urls": urls,
            "has_media": bool(note.get("attachment")),
            "is_repost": False,
            "is_reply": bool(parent),
            "continues_thread": parent.startswith(f"{actor}/"),
            "is_quote": bool(note.get("quote")),
            "reposts": (note.get("shares") or {}).get("totalItems"),
            "likes": (note.get("likes") or {}).get("totalItems"),
        }
        yield parse_post(record, author)


def _status_id(address: str) -> str | None:
    return post_id_at(address.removesuffix("/activity"))


def public_count(count: object) -> int | None:
    """Some servers send -1 for a hidden count."""
    return None if count == -1 else parse_count(count)


def _is_public(item: Json) -> bool:
    audiences = [item.get("to") or [], item.get("cc") or []]
    named = [name for audience in audiences for name in (audience if isinstance(audience, list) else [audience])]
    return any(name in _PUBLIC_AUDIENCES for name in named)


def text_and_links(markup: str, author: Author) -> tuple[str, list[str]]:
    """The text and links of a status's HTML. A mention of another server's account gets its host back."""
    pieces = _TAG.split(markup)
    parts, urls = [html.unescape(pieces[0])], list[str]()
    anchor: tuple[int, str] | None = None
    quote: tuple[int, int, str] | None = None  # the `RE: link` line that stands in for a quoted post
    for tag, attributes, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        found = dict(_ATTRIBUTE.findall(attributes))
        parts.append(_BREAKS.get(tag, ""))
        if "quote-inline" in found.get("class", ""):
            quote = len(parts), len(urls), f"/{tag}"
        elif quote and tag == quote[2]:
            del parts[quote[0] :], urls[quote[1] :]
            quote = None
        elif tag == "a":
            anchor = len(parts), html.unescape(found.get("href", ""))
        elif tag == "/a" and anchor:
            label, href = "".join(parts[anchor[0] :]), anchor[1]
            if label.startswith("@"):
                parts[anchor[0] :] = [_mention(label, href, author)]
            elif href and not label.startswith("#"):
                urls.append(href)
            anchor = None
        parts.append(html.unescape(after))
    return "".join(parts).strip(), urls


def _mention(label: str, href: str, author: Author) -> str:
    host = href.partition("://")[2].partition("/")[0].lower()
    return label if "@" in label[1:] or host in ("", author.handle.partition("@")[2]) else f"{label}@{host}"
