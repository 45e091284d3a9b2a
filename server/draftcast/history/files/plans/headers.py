"""What a plan's header says that its column holds. A header is read word by word, so `Go-live date` needs no entry.

The words that name a field come from the layouts. Those that may stand beside them are here.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from draftcast.history.files.cells import plain
from draftcast.history.files.columns import fields_of, recognised
from draftcast.history.files.plans.networks import networks_in
from draftcast.history.files.plans.zones import split_zone
from draftcast.layouts import PLAN_FIELDS, Layout
from draftcast.posts import FLAGS

OWN_PREFIX = "Draftcast "  # of the columns that a download adds
UNREAD = ("own", "ignored")  # roles

_FILLER = "the a of at on for to and in s post posts posting tweet social final local de del du la le et y und"
_PLANNING = (
    "scheduled schedule scheduling planned plan publish publishing publication pub send sending go goes live out "
    "launch release target start air run specific publicación programada geplant"
)
_FILE = "url urls link links file files filename name path has with attached"

# A header needs one of a role's own words, and may have others only from these.
_BESIDE = {
    "earliest": "until",
    "time_zone": "time",
    "when": "week",
    "week": "no number",
    "has_media": f"{_FILE} or",
    "asset": _FILE,
    "urls": "article page landing destination website share card cta",
    "text": "draft proposed full main",
    "author": "name as media id",
    "network": "name media",
    "type": "content",
    "is_reply": "is url link id",
    "is_quote": "is",
}
_PHRASES = {
    r"no(?:t| earlier than) before|no earlier than|window start|^(?:post |publish )?(?:after|from)$": "notbefore",
    r"not after|no later than|window end|^(?:post |publish )?(?:before|until)$|^(?:post|publish) by$": "notafter",
}
_HINTS = "optional required format approx exact our my account"
_TIMES = {"created_at": "when", "clock": "when"}
_SHARED_ROLES = _TIMES | {"permalink": "urls"}
_SHARED_ROLES |= {role: role for role in ("text", "author", "network", "type", "urls", *FLAGS)}


class Meaning(NamedTuple):
    role: str = ""
    words: frozenset[str] = frozenset()
    zone: str = ""
    sureness: int = 0  # of a time: a layout's own header outranks `Publish date`, that `Date`, and that `Created`
    names_clock: bool = False
    names_time: bool = False  # unlike `Scheduled`, which may head a column of yes and no
    names_account: bool = False  # unlike `Author`, which may head a column of colleagues


class Vocabulary:
    """The layouts without signs give words for any plan. That of the `tool` which wrote it gives whole headers."""

    def __init__(self, layouts: Sequence[Layout] = (), tool: Layout | None = None) -> None:
        self._layouts, self._tool = layouts, tool
        self._names = defaultdict[str, set[str]](set)  # by field
        self._whole: dict[str, str] = {}  # each header's field
        for layout in (*(each for each in layouts if not each.signs), *filter(None, [tool])):
            for field, names in (*layout.columns.items(), ("ignored", layout.ignored)):
                words = [name for name in names if name.isalpha() and not layout.signs and field != "ignored"]
                self._names[field].update(map(str.casefold, words))
                self._whole |= {plain(name): field for name in names if name not in words}
        keys = {_TIMES.get(field, field): self._names[field] for field in PLAN_FIELDS}
        self._time_words = self._names["created_at"] | self._names["clock"]
        keys |= {"when": self._time_words | {*_PLANNING.split()}}
        keys |= {"earliest": keys["earliest"] | {"notbefore"}, "latest": keys["latest"] | {"notafter"}}
        self._roles = {role: (key, {*key, *f"{_BESIDE.get(role, '')} {_FILLER}".split()}) for role, key in keys.items()}
        for bound in ("earliest", "latest"):
            self._roles[bound][1].update(keys["when"])
        self.meaning_of = lru_cache(maxsize=4096)(self._meaning_of)

    def for_sheet(self, top: Iterable[Sequence[object]]) -> "Vocabulary":
        """With the layout, if any, whose sign is in one of a sheet's first rows."""
        tools = (recognised([str(cell)[:200] for cell in row], self._layouts) for row in top)
        tool = next(filter(None, tools), None) if any(each.signs for each in self._layouts) else None
        return Vocabulary(self._layouts, tool) if tool else self

    def _meaning_of(self, header: str) -> Meaning:
        if header.startswith(OWN_PREFIX):
            return Meaning("own")
        name, zone = split_zone(unicodedata.normalize("NFKC", header[:200]))
        if field := self._whole.get(plain(header[:200])) or self._whole.get(plain(name)):
            is_time = field in _TIMES
            role = _TIMES.get(field, field)
            return Meaning(role, frozenset([field]), zone, 3 * is_time, field == "clock", is_time, field == "author")
        role, words = self._by_words(header, name)
        if self._tool and role in ("text", "author", "network") and role in self._tool.columns:
            return Meaning("ignored")  # the tool keeps that elsewhere
        timely = words <= self._roles["when"][1]
        return Meaning(
            role,
            words,
            zone or (self._place_in(header) if role == "when" and timely else ""),
            sureness=timely + (timely and not words.isdisjoint({*_PLANNING.split(), "post", "posting"})),
            names_clock=not words.isdisjoint(self._names["clock"]),
            names_time=not words.isdisjoint(self._time_words),
            names_account=not words.isdisjoint(self._names["author"]),
        )

    def _by_words(self, header: str, name: str) -> tuple[str, frozenset[str]]:
        name = re.sub(r"\([^()]*\)|\[[^][]*\]| [-–] .*", " ", name, flags=re.DOTALL)  # what explains the name
        spellings = (name, re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))
        for phrase in (" ".join(re.findall(r"[^\W\d_]+", each.casefold())) for each in spellings):
            for pattern, word in _PHRASES.items():
                phrase = re.sub(pattern, word, phrase)
            words = frozenset(phrase.split())
            if role := next((role for role, (key, all_) in self._roles.items() if words & key and words <= all_), None):
                return role, words
        if networks_in(header).only_networks:
            return "switch", words
        return _SHARED_ROLES.get(next(iter(fields_of((name.strip(),), ())), ""), ""), words

    def _place_in(self, header: str) -> str:
        """A name in brackets that is no known zone may still be one, as in `Time (Delhi)`, and is asked about."""
        named = re.search(r"\(((?:[A-Z][a-z]{2,} ?){1,3})(?:time)?\)", header)
        hints = {*self._roles["when"][1], *_HINTS.split()}
        return named[1].strip() if named and named[1].split()[0].casefold() not in hints else ""
