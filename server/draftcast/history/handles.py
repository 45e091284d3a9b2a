"""Authors and posts as people name them: `x:nasa`, a bare handle, a profile's or a post's address."""

import re
from functools import lru_cache

from draftcast.errors import InvalidInputError
from draftcast.history.values import shown
from draftcast.posts import NETWORKS, Author, Network

_HOST = r"[\w-]+(?:\.[\w-]+)+(?::\d+)?"
_PROFILES: dict[Network, re.Pattern[str]] = {
    "x": re.compile(r"(?:www\.|mobile\.)?(?:x|twitter)\.com/(?:#!/)?@?(?!(?:i|home|search|intent)\b)(\w+)(?=[/?#]|$)"),
    "bluesky": re.compile(r"bsky\.app/profile/@?([\w.:-]+)"),
    "mastodon": re.compile(
        rf"(?!(?:www\.)?(?:threads|tiktok|youtube|medium)\.\w+/)({_HOST})/(?:(?:web/|deck/)?@|users/)([\w.-]+)(?:@({_HOST}))?"
    ),
}
_HANDLES: dict[Network, re.Pattern[str]] = {
    "x": re.compile(r"[\w.-]+"),
    "bluesky": re.compile(r"[\w.-]+|did:\w+:[\w.:-]+"),
    "mastodon": re.compile(rf"[\w.-]+@{_HOST}"),
}
_POST_IDS: dict[Network, re.Pattern[str]] = {
    "x": re.compile(r"[0-9]{6,20}"),
    "bluesky": re.compile(r"[2-7a-z]{13}"),
    "mastodon": re.compile(r"[0-9]{16,20}|[0-9A-Z]{26}"),  # the second is GoToSocial's
}
_POST_ADDRESS = re.compile(r"/(?:status|statuses|post|app\.bsky\.feed\.post|@[^/]+)/(\w+)/?(?:[?#]|$)")
_SCHEME = re.compile(r"^https?://")
_PREFIXES: dict[str, Network] = {"twitter": "x", "bsky": "bluesky", **{name: name for name in NETWORKS}}
_LONGEST = 300


@lru_cache(maxsize=4096)
def parse_author(name: str) -> Author:
    """A bare handle's shape tells its network: `name@host` is Mastodon's, a domain Bluesky's, and any other X's."""
    cleaned = _cleaned(name)
    author = author_at(cleaned) if "/" in cleaned else _from_handle(cleaned)
    if author is None or len(author.handle) > _LONGEST:
        raise InvalidInputError(
            f"{shown(name)} does not name an author. Write x:name, bluesky:name.bsky.social or mastodon:name@host, "
            "or give the profile's address."
        )
    return author


def names_network(name: str) -> bool:
    """Whether a name spells its network out, by a prefix or as an address, unlike a bare handle."""
    return "/" in name or (_cleaned(name).partition(":")[0] in _PREFIXES and ":" in name)


def author_at(address: str) -> Author | None:
    """Whose profile or post a web address leads to."""
    place = _SCHEME.sub("", address.strip().lower())
    for network, pattern in _PROFILES.items():
        if match := pattern.match(place):
            return Author(network, f"{match[2]}@{match[3] or match[1]}" if network == "mastodon" else match[1])
    return None


def post_id_at(address: str) -> str | None:
    """The id in a post's web address, ActivityPub id or `at://` address."""
    match = _POST_ADDRESS.search(address.strip())
    return match[1] if match else None


def is_post_id(network: Network, post_id: str) -> bool:
    """Whether the network could have issued this id, unlike a row number or a scheduler's own id."""
    return bool(_POST_IDS[network].fullmatch(post_id))


def _cleaned(name: str) -> str:
    return name.strip().lower().removeprefix("@")


def _from_handle(name: str) -> Author | None:
    prefix, colon, rest = name.partition(":")
    network = _PREFIXES.get(prefix) if colon else None
    handle = (rest if network else name).strip().removeprefix("@")
    if network is None:
        network = "mastodon" if "@" in handle else "bluesky" if "." in handle or (prefix == "did" and colon) else "x"
    return Author(network, handle) if _HANDLES[network].fullmatch(handle) else None
