"""Finds a table's header row, and which field each column holds."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from draftcast.history.files.cells import plain
from draftcast.history.handles import author_at, post_id_at
from draftcast.posts import COUNTS, FLAGS

HEADER_ROWS = 50  # how far down a header may stand

# Each field's usual headers, the surest first, as `plain` leaves them.
_HEADERS = {
    "text": "text fulltext tweettext posttext postcontent tweetcontent rawcontent content message postmessage post "
    "tweet toot copy postcopy caption body draft texte texto testo tekst beitrag inhalt contenu contenido mensaje",
    "created_at": "createdat datetime dateandtime timestamp publishedat postedat sentat publishdate posttime "
    "publisheddate datepublished dateposted postdate tweetdate date published posted sent created createddate "
    "creationdate createdtime publishtime postedon publishedon when datum fecha data day",
    "clock": "time timeofday timeposted uhrzeit zeit heure hora ora",
    "id": "tweetid postid statusid idstr id",
    "permalink": "permalink tweetpermalink postpermalink postlink posturl tweeturl tweetlink servicelink link url uri",
    "author": "author handle screenname username authorhandle account profile user",
    "network": "network socialnetwork platform service channel",
    "type": "type posttype tweettype contenttype messagetype",
    "visibility": "visibility privacy",
    "reposts": "reposts retweets repostcount retweetcount retweetscount repostscount boosts reblogs reblogscount rts "
    "reshares shares sharecount partages compartidos",
    "replies": "replies replycount repliescount comments commentcount antworten kommentare réponses commentaires "
    "respuestas comentarios",
    "likes": "likes likecount likescount favorites favourites favoritecount favouritescount favs faves hearts "
    "reactions gefälltmir jaime megusta curtidas",
    "views": "views impressions viewcount impressioncount aufrufe impressionen vues impresiones",
    "clicks": "clicks urlclicks linkclicks postlinkclicks klicks clics",
    "followers": "followers followerscount followercount",
    "following": "following followingcount friendscount",
    "counted_at": "countedat",
    "urls": "urls links expandedurls",
    "has_media": "hasmedia hasimage",
    "is_repost": "isrepost isretweet",
    "is_quote": "isquote isquotestatus",
}
_HEADERS |= {flag: plain(flag) for flag in FLAGS if flag not in _HEADERS}
FIELDS = tuple(_HEADERS)
_MEANINGS = {name: (field, rank) for field, names in _HEADERS.items() for rank, name in enumerate(names.split())}
_DECORATION = re.compile(r"\([^()]*\)|\[[^][]*\]|^(?:total|number of|no\. of|num_|# of|public_metrics\.)")

# X translates and rewords the headers of its analytics exports, but keeps their order.
_X_LAYOUTS = {
    17: dict(id=0, created_at=1, text=2, permalink=3, views=4, likes=5, replies=10, reposts=11, clicks=14),  # noqa: C408
    40: dict(id=0, permalink=1, text=2, created_at=3, views=4, reposts=7, replies=8, likes=9, clicks=11),  # noqa: C408
}


@dataclass(frozen=True)
class Header:
    index: int  # of its row
    names: tuple[str, ...]
    places: Mapping[str, int]  # by field

    @property
    def missing(self) -> list[str]:
        """What a table of posts needs and this one lacks."""
        needs = {"text": ["text"], "created_at": ["created_at", "clock"], "likes": COUNTS}
        return [need for need, fields in needs.items() if self.places.keys().isdisjoint(fields)]


def find_header(rows: Sequence[Sequence[object]], mapping: Mapping[str, str]) -> Header:
    """Among a table's first rows, the one that names most fields, or else the first of the widest."""
    best, best_rank = Header(0, (), {}), (0, 0)
    for index, row in enumerate(rows):
        names = tuple(str(cell).strip()[:200] for cell in row)
        places = fields_of(names, tuple(mapping.items()))
        if not mapping and not {"text", "reposts", "likes"} <= places.keys():
            places = _x_layout(names, rows[index + 1 : index + 40]) or places
        header = Header(index, names, places)
        if not header.missing:
            return header
        if (rank := (len(places) if len(places) > 1 else 0, sum(map(bool, names)))) > best_rank:
            best, best_rank = header, rank
    return best


@lru_cache(maxsize=256)
def fields_of(names: tuple[str, ...], mapping: tuple[tuple[str, str], ...]) -> dict[str, int]:
    """Each field's place among these headers. A mapping overrules the usual names; an empty header unsets a field."""
    chosen, folded = dict(mapping), [name.strip().casefold() for name in names]
    wanted = {field: name.strip().casefold() for field, name in mapping if name.strip()}
    places = {field: folded.index(name) for field, name in wanted.items() if name in folded}
    meanings = ((_meaning(name), place) for place, name in enumerate(names) if place not in places.values())
    for (field, _, _), place in sorted((meaning, place) for meaning, place in meanings if meaning):
        if field not in chosen:
            places.setdefault(field, place)
    return places


def _meaning(header: str) -> tuple[str, int, bool] | None:
    """The field, how sure the name is, and whether it was decorated, as in `Likes (paid)`."""
    header = unicodedata.normalize("NFKC", header[:200]).casefold()
    if "%" in header:
        return None
    for decorated, name in enumerate((plain(header), plain(_DECORATION.sub("", header)).removesuffix("utc"))):
        if name in _MEANINGS:
            return (*_MEANINGS[name], bool(decorated))
    return None


def _x_layout(names: tuple[str, ...], below: Sequence[Sequence[object]]) -> dict[str, int] | None:
    layout = _X_LAYOUTS.get(len(names))
    if layout is None or not all(names) or "/" in names[layout["permalink"]]:
        return None
    for row in (row for row in below if len(row) == len(names)):
        link = str(row[layout["permalink"]])
        author = author_at(link)
        if author and author.network == "x" and post_id_at(link) and str(row[0])[:1] == (post_id_at(link) or "")[:1]:
            return layout
    return None
