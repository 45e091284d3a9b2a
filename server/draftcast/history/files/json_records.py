"""JSON records of any shape, read as a table's rows. A nested key's header is its path, as in `user.name`."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from draftcast.history.files.columns import header_of
from draftcast.history.files.options import ReadOptions
from draftcast.history.files.sheets import Row
from draftcast.history.files.tables import lacking_columns, read_rows
from draftcast.history.findings import Finding, Recognised

Json = dict[str, Any]
KeyPath = tuple[str, ...]

_WIDE = 40  # keys, from which it is quicker to look up only those in use
_DEEPEST = 5
_MOST_KEYS = 2000  # nested ones; as many again may stand at the top


class Records:
    """Shown each record first, since a later one may have keys that the others lack."""

    def __init__(self) -> None:
        self._paths: dict[KeyPath, None] = {}
        self.unused: set[str] = set()

    def see(self, record: Json, above: KeyPath = ()) -> None:
        for key, value in record.items():
            if type(value) is dict and len(above) < _DEEPEST - 1:
                self.see(value, (*above, key))
            elif len(self._paths) < _MOST_KEYS * (1 if above else 2):
                self._paths[*above, key] = None

    def read(
        self, name: str, options: ReadOptions, again: Callable[[], Iterator[tuple[int, Json]]]
    ) -> Iterator[Finding]:
        """`again` gives the records from the top, with their lines."""
        if not self._paths:
            return
        paths = sorted(self._paths, key=len)
        header = header_of(tuple(".".join(path)[:200] for path in paths), options.columns, options.layouts())
        if needed := [field for field in header.missing if field != "likes"]:
            raise lacking_columns(header, needed)
        if header.layout is None:
            self.unused = {header.names[place] for place in header.unknown}

        def rows() -> Iterator[tuple[int, Row]]:
            if len(paths) < _WIDE and len(paths[-1]) == 1:
                keys = [key for (key,) in paths]
                return ((line, ["" if it is None else it for it in map(each.get, keys)]) for line, each in again())
            return ((line, _Record(record, paths)) for line, record in again())

        yield Recognised(name, header.layout.name if header.layout else "JSON records")
        yield from read_rows(name, header, rows, options, "Line {}".format, typed=True)


class _Record(Sequence[Any]):
    """Only the cells that are asked for are looked up."""

    def __init__(self, record: Json, paths: Sequence[KeyPath]) -> None:
        self._record, self._paths = record, paths

    def __len__(self) -> int:
        return len(self._paths)

    def __getitem__(self, at: Any) -> Any:
        value: Any = self._record
        for key in self._paths[at]:
            value = value.get(key) if type(value) is dict else None
        return "" if value is None else value
