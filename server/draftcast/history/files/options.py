"""What a person can say about files that do not say it themselves."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import tzinfo

from draftcast.history.times import DateOrder
from draftcast.layouts import Layout
from draftcast.posts import Author


@dataclass(frozen=True)
class ReadOptions:
    author: Author | None = None
    columns: Mapping[str, str] = field(default_factory=dict)  # a field, and the header of its column
    zone: tzinfo | None = None
    date_order: DateOrder | None = None
    layouts: Callable[[], Sequence[Layout]] = tuple  # asked for only by a table, since plugins take time to load
