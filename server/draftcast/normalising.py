"""Makes a post as exported and the same post as typed look alike."""

import unicodedata
from dataclasses import replace
from datetime import UTC, tzinfo
from typing import TypeVar

import regex

from draftcast.posts import Draft
from draftcast.text.escapes import unescape

D = TypeVar("D", bound=Draft)

_WRAPPED_LINK = regex.compile(r"https?://t\.co/[A-Za-z0-9]+")
_MEDIA_LINK = regex.compile(r"(?:https?://)?pic\.(?:twitter|x)\.com/[A-Za-z0-9]+")
_ADDRESSEES = regex.compile(r"(?:\s*+@[A-Za-z0-9_]++(?=\s|$))++")
_QUOTE_LINK = regex.compile(r"(?<!\S)https?://(?:\w+\.)?(?:twitter|x)\.com/\w+/status(?:es)?/\d++(?:\?\S*+)?(?=\s*+$)")
_SPACES = regex.compile(r"[^\S\n]+")
_BREAKS = regex.compile(r" ?\n(?: ?(\n))*+ ?")


def as_typed(draft: D, zone: tzinfo = UTC) -> D:
    """The draft or post as its author typed it, at the time that their own clock showed."""
    text = unescape(unicodedata.normalize("NFC", draft.text))
    text, pictures = _MEDIA_LINK.subn("", text)
    text = _unwrap_links(text, draft.urls, attached=not pictures and bool(draft.has_media or draft.is_quote))
    urls, is_quote = draft.urls, draft.is_quote
    if draft.author is None or draft.author.network == "x":
        # X puts a reply's addressees before what was typed, and a quoted post's address after it.
        if draft.kind != "original" and (addressees := _ADDRESSEES.match(text)):
            text = text[addressees.end() :]
        if "/status" in text and (quoted := _QUOTE_LINK.search(text)):
            text, is_quote = text[: quoted.start()], True
            urls = urls and tuple(url for url in urls if url != quoted[0])
    return replace(
        draft,
        text=_BREAKS.sub(r"\n\1", _SPACES.sub(" ", text)).strip(),
        has_media=True if pictures else draft.has_media,
        is_quote=is_quote,
        urls=urls,
        created_at=draft.created_at.astimezone(zone),
    )


def has_link(typed: Draft) -> bool | None:
    """Unknown for a lone `t.co` link at the end, which may be an image unless the source says otherwise."""
    links = typed.links
    if len(links) == 1 and typed.has_media is None and _WRAPPED_LINK.fullmatch(links[0]):
        return None if typed.text.endswith(links[0]) else True
    return bool(links)


def _unwrap_links(text: str, urls: tuple[str, ...] | None, *, attached: bool) -> str:
    """Expand `t.co` links in order. One left over at the very end stands for the attachment."""
    hidden = iter([url for url in urls or () if url not in text])

    def unwrap(link: "regex.Match[str]") -> str:
        stands_for_attachment = attached and not text[link.end() :].strip()
        return next(hidden, "" if stands_for_attachment else link[0])

    return _WRAPPED_LINK.sub(unwrap, text)
