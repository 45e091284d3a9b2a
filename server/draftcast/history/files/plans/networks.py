"""The networks that a cell or a header names, as in `Twitter/X, Bluesky` or `EDF (Mastodon)`."""

import re
from typing import NamedTuple

from draftcast.history.files.cells import names_other_network
from draftcast.posts import Network

_OURS: dict[str, Network] = {"x": "x", "twitter": "x", "tw": "x", "bluesky": "bluesky", "bsky": "bluesky"}
_OURS |= {"mastodon": "mastodon", "masto": "mastodon", "fediverse": "mastodon"}
_OTHERS = frozenset("fb ig li yt insta gbp gmb telegram whatsapp reddit snapchat twitch".split())
_LINKING_WORDS = frozenset("and on only formerly all both".split())


class Named(NamedTuple):
    ours: tuple[Network, ...]
    other: bool  # a network that Draftcast does not score
    rest: str  # the words that name none

    @property
    def only_networks(self) -> bool:
        return bool(self.ours or self.other) and not self.rest


def networks_in(text: str) -> Named:
    spaced = re.sub(r"(?i)blue sky|linked in|tik tok", lambda two: two[0].replace(" ", ""), text[:300])
    ours, other, rest = [], False, []
    for word in re.findall(r"[^\s,;/|&+()\[\]]+", spaced):
        if (key := word.casefold().strip(":?")) in _OURS:
            ours.append(_OURS[key])
        elif key in _OTHERS or (key.isalpha() and len(key) < 10 and names_other_network(key)):
            other = True
        elif key.strip("-–") and key not in _LINKING_WORDS:
            rest.append(word)
    return Named(tuple(dict.fromkeys(ours)), other, " ".join(rest))
