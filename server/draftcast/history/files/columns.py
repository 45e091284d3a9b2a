"""Finds a table's header row, its layout, and which field each column holds."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

from draftcast.history.files.cells import plain
from draftcast.history.files.link_column import VAGUE_HEADERS
from draftcast.history.files.usual_names import USUAL
from draftcast.history.handles import author_at, post_id_at
from draftcast.layouts import MARKS, Layout
from draftcast.posts import COUNTS, STORED_COUNTS

HEADER_ROWS = 50  # how far down a header may stand
GATHERED = frozenset((*MARKS, "type", "urls"))  # fields that read every column that has one of their names

_IGNORED = ""  # stands for a field
_DECORATION = re.compile(r"\([^()]*\)|\[[^][]*\]|^(?:total|number of|no\. of|num_|# of)")
_WRAPPERS = re.compile(r"^(?:(?:post|tweet|status|record|data|legacy|value|attributes|content)\.)+|^(?:post|record)_")
_GROUP = re.compile(r"^\w+\.(?=\w+$)")  # as in stats.likes
_OF_SOMETHING_ELSE = re.compile(
    r"user|author|account|owner|profile|quot|retweet|repost|reblog|reply|parent|root|embed|media|card|promoted|paid"
)


@dataclass(frozen=True)
class Header:
    index: int  # of its row
    names: tuple[str, ...]
    places: Mapping[str, int]  # by field
    more_places: Mapping[str, tuple[int, ...]] = field(default_factory=dict)  # of fields with several columns
    layout: Layout | None = None  # the tool's, where it was recognised
    unknown: tuple[int, ...] = ()  # the places of headers that nothing names

    @property
    def missing(self) -> list[str]:
        """What a table of posts needs and this one lacks."""
        needs = {"text": ["text"], "created_at": ["created_at", "clock"], "likes": COUNTS}
        return [need for need, fields in needs.items() if self.places.keys().isdisjoint(fields)]


class _Meaning(NamedTuple):
    """These sort the surest first."""

    source: int  # the place of the layout that names it
    wrapped: bool  # as in `record.text`
    rank: int
    decorated: bool  # as in `Likes (paid)`
    field: str


def find_header(rows: Sequence[Sequence[object]], mapping: Mapping[str, str], layouts: Sequence[Layout] = ()) -> Header:
    """Among a table's first rows, the one that names most fields, or else the first of the widest."""
    best, best_rank = Header(0, (), {}), (0, 0)
    for index, row in enumerate(rows):
        names = tuple(str(cell).strip()[:200] for cell in row)
        header = header_of(names, mapping, layouts, index)
        if not mapping and not {"text", "reposts", "likes"} <= header.places.keys():
            header = _by_position(header, rows[index + 1 : index + 40], layouts) or header
        if not header.missing:
            return header
        if (rank := (len(header.places) if len(header.places) > 1 else 0, sum(map(bool, names)))) > best_rank:
            best, best_rank = header, rank
    return best


def header_of(
    names: tuple[str, ...], mapping: Mapping[str, str], layouts: Sequence[Layout] = (), index: int = 0
) -> Header:
    """A mapping overrules the tool's layout, and that the usual names. An empty header in a mapping unsets a field."""
    folded = [name.strip().casefold() for name in names]
    wanted = {field: name.strip().casefold() for field, name in mapping.items() if name.strip()}
    chosen = {field: folded.index(name) for field, name in wanted.items() if name in folded}
    layout = recognised(names, layouts)
    general = (each for each in layouts if not each.signs and not each.positions)
    sources = (*filter(None, [layout]), USUAL, *general)
    meanings = {place: _meaning(name, sources) for place, name in enumerate(names) if place not in chosen.values()}
    places, more = dict(chosen), dict[str, tuple[int, ...]]()
    for meaning, place in sorted((meaning, place) for place, meaning in meanings.items() if meaning):
        if meaning.field == "permalink" and mapping.get("permalink") == "" and plain(names[place]) in VAGUE_HEADERS:
            meaning = meaning._replace(field="urls")
        if meaning.field == _IGNORED or meaning.field in mapping:
            continue
        if meaning.field not in places:
            places[meaning.field] = place
        elif meaning.field in GATHERED or (layout and meaning.source == 0):
            more[meaning.field] = (*more.get(meaning.field, ()), place)
    unknown = tuple(place for place, meaning in meanings.items() if _is_unknown(meaning, place, places))
    return Header(index, names, places, more, layout, unknown)


def fields_of(names: tuple[str, ...], mapping: tuple[tuple[str, str], ...]) -> dict[str, int]:
    return dict(header_of(names, dict(mapping)).places)


def recognised(names: Sequence[str], layouts: Sequence[Layout]) -> Layout | None:
    """Of the layouts with a sign among these headers, the one that names most of them."""
    present = set(map(plain, names))
    fitting = [each for each in layouts if any(present.issuperset(map(plain, sign)) for sign in each.signs)]
    return max(fitting, key=lambda each: len(present & _headers(each)), default=None)


def _is_unknown(meaning: _Meaning | None, place: int, places: Mapping[str, int]) -> bool:
    """A second column for the time is unknown too, since either may be the right one."""
    return meaning is None or (meaning.field == "created_at" and places.get("created_at") != place)


def _headers(layout: Layout) -> set[str]:
    return {*_vocabulary(layout), *(plain(name) for sign in layout.signs for name in sign)}


@cache
def _vocabulary(layout: Layout) -> dict[str, tuple[str, int]]:
    """Each header's field and rank."""
    listed = [*layout.columns.items(), (_IGNORED, layout.ignored)]
    return {plain(name): (field, rank) for field, names in listed for rank, name in reversed(list(enumerate(names)))}


@lru_cache(maxsize=4096)
def _meaning(header: str, sources: tuple[Layout, ...]) -> _Meaning | None:
    header = unicodedata.normalize("NFKC", header[:200]).casefold()
    if "%" in header:
        return None
    bare = _DECORATION.sub("", header)
    ungrouped = "" if _OF_SOMETHING_ELSE.search(bare.partition(".")[0]) else _GROUP.sub("", bare)
    # Each spelling comes with the only fields that it may stand for.
    spellings = [(header, ()), (plain(bare).removesuffix("utc"), ()), (plain(bare).rstrip("0123456789"), GATHERED)]
    spellings += [(_WRAPPERS.sub("", bare), ()), (ungrouped, STORED_COUNTS)]
    for step, (spelling, only) in enumerate(spellings):
        for source, layout in enumerate(sources):
            found = _vocabulary(layout).get(plain(spelling))
            if found and (not only or found[0] in only):
                return _Meaning(source, step > 2, found[1], step > 0, found[0])
    return None


def _by_position(header: Header, below: Sequence[Sequence[object]], layouts: Sequence[Layout]) -> Header | None:
    """Where a row has an address on the layout's network in the right place, and an id to match."""
    for layout in layouts:
        places = {field: place for place, field in enumerate(layout.positions) if field}
        names = header.names
        if not places or len(layout.positions) != len(names) or not all(names) or "/" in names[places["permalink"]]:
            continue
        for row in (row for row in below if len(row) > max(places.values())):
            link = str(row[places["permalink"]])
            author, post_id = author_at(link), post_id_at(link)
            agrees = post_id and ("id" not in places or str(row[places["id"]])[:1] == post_id[:1])
            if author and author.network == layout.network and agrees:
                return Header(header.index, names, places, layout=layout)
    return None
