"""How one tool lays out its table or its JSON records, as plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from draftcast.posts import AUDIENCE_SIZES, FLAGS, NETWORKS, STORED_COUNTS, Network

# Any content in one of these marks the post, so a table may have several columns for each.
MARKS = ("reply_to", "reply_to_author", "repost_of", "reposted_by", "quote_of", "media")
FIELDS = (
    *("text", "created_at", "clock", "zone", "id", "permalink", "author", "author_id", "network"),
    *("type", "visibility", "protected", "conversation", "urls", "counted_at", "undated"),
    *(*STORED_COUNTS, *AUDIENCE_SIZES, *FLAGS, *MARKS),
)
# A header that could be either of two is the earlier.
PLAN_FIELDS = (
    *("earliest", "latest", "time_zone", "created_at", "clock", "year", "month", "week", "minute", "hashtags"),
    *("has_media", "asset", "urls", "text", "author", "network", "type", "is_reply", "is_quote", "continues_thread"),
)


@dataclass(frozen=True, kw_only=True, eq=False)
class Layout:
    """Headers match whatever their letter case, spaces and punctuation. A nested key is written `user.name`.

    A layout without `signs` or `positions` adds its headers to the usual ones of every table.
    """

    name: str
    holds: Literal["posts", "plans"] = "posts"
    signs: Sequence[Sequence[str]] = ()  # a table that has all the headers of any one of these is this tool's
    columns: Mapping[str, Sequence[str]] = field(default_factory=dict)  # each field's headers, the surest first
    ignored: Sequence[str] = ()  # headers that do not mean what they seem to
    positions: Sequence[str] = ()  # each column's field or "", for a tool that translates its headers
    network: Network | None = None  # where the tool knows only one
    escaped: bool = False  # whether its CSV writes a line break as \n

    def __post_init__(self) -> None:
        for headers in (*self.signs, *self.columns.values(), self.ignored, self.positions):
            if isinstance(headers, str) or not all(isinstance(header, str) for header in headers):
                self._refuse(f"has {headers!r} where a list of headers belongs. Write [{headers!r}]")
        fields = PLAN_FIELDS if self.holds == "plans" else FIELDS
        if unknown := {*self.columns, *filter(None, self.positions)} - set(fields):
            self._refuse(f"names the field '{min(unknown)}'. Use {', '.join(fields)}")
        if self.holds == "plans" and (self.positions or self.network or self.escaped):
            self._refuse("holds plans, which take no positions, network or escaped")
        if not all(self.signs):
            self._refuse("has an empty sign, which every table would show")
        if self.holds not in ("posts", "plans") or self.network not in (None, *NETWORKS):
            self._refuse(f"must hold posts or plans, and its network be one of {', '.join(NETWORKS)}")
        if self.positions and not (self.network and "permalink" in self.positions):
            self._refuse("goes by position, so it needs a network and a permalink to be recognised by")

    def _refuse(self, problem: str) -> None:
        raise TypeError(f"the layout '{self.name}' {problem}")
