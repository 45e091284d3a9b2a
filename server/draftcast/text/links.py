"""What a link says about where it leads."""

import regex

SHORTENERS = frozenset(
    "t.co bit.ly ow.ly owl.li buff.ly goo.gl tinyurl.com dlvr.it ift.tt is.gd lnkd.in trib.al j.mp fb.me wp.me".split()
)
_HOST = regex.compile(r"(?:https?://)?(?:www\.)?([^/?#:\s]*)", regex.IGNORECASE)


def link_domain(url: str) -> str | None:
    """The link's site, or None for a shortener, whose domain says only that there is a link."""
    match = _HOST.match(url)
    host = match[1].lower() if match else ""
    return None if not host or host in SHORTENERS else host
