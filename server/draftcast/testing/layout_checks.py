"""The checks on a layout: that a table with its headers reads as it says, and that no other table changes."""

from collections.abc import Iterator

from draftcast.history.files.columns import Header, header_of, recognised
from draftcast.history.files.plans.headers import Vocabulary
from draftcast.layouts import Layout
from draftcast.modelling.hosting.registry import Plugins
from draftcast.testing.failures import FlawError

_PLAIN_TABLE = ("ID", "Date", "Time", "Account", "Text", "Link", "Image", "Likes", "Reposts", "Replies", "Views")


def reads(layout: Layout) -> None:
    if layout.holds == "plans":
        vocabulary = Vocabulary([layout], layout if layout.signs else None)
        for field, name in _columns(layout):
            if vocabulary.meaning_of(name).role != ("when" if field in ("created_at", "clock") else field):
                raise FlawError(f"The header '{name}' is not read as {field}.")
        return
    if layout.positions:
        places = {field: place for place, field in enumerate(layout.positions) if field}
        if missing := Header(0, (), places).missing:
            raise FlawError(f"Its positions have no place for {missing[0]}.")
    elif not layout.columns and not layout.ignored and not layout.network:
        raise FlawError("It says nothing of any column.")
    for sign in layout.signs or [()]:
        for field, name in _columns(layout):
            header = header_of((name, *(each for each in sign if each != name)), {}, [layout])
            # The sign itself may hold a surer header for the field.
            if layout.signs and 0 not in (header.places.get(field), *header.more_places.get(field, ())):
                raise FlawError(f"The header '{name}' is not read as {field}.")
            if name in layout.ignored:
                raise FlawError(f"The header '{name}' is both {field} and ignored.")


def leaves_others_alone(layout: Layout) -> None:
    if recognised(_PLAIN_TABLE, [layout]):
        raise FlawError(f"It takes a plain table, headed {', '.join(_PLAIN_TABLE)}, for its own.")
    others = [other for other in Plugins.discover().layouts(layout.holds) if other.name != layout.name]
    for other in others:
        for sign in other.signs:
            if recognised([*sign, *(name for _, name in _columns(other))], [layout, other]) is layout:
                raise FlawError(f"It takes a table in the layout '{other.name}' for its own.")
    for field, name in () if layout.signs or layout.holds == "plans" else _columns(layout):
        if (usual := next(iter(header_of((name,), {}).places), field)) != field:
            raise FlawError(f"The header '{name}' is a usual name for {usual}, so it is never read as {field}.")


def _columns(layout: Layout) -> Iterator[tuple[str, str]]:
    return ((field, name) for field, names in layout.columns.items() for name in names)
