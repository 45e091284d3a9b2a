"""Copies one database's contents over another's, whichever kind each is."""

from collections.abc import Callable
from contextlib import nullcontext

import sqlalchemy as sa

from draftcast.store.database import Database, metadata
from draftcast.store.restoring import keeping_access_withdrawn
from draftcast.store.state import list_processes, mark_alive

PASSING = frozenset({"jobs", "processes", "uploads", "upload_chunks", "obstacles"})  # of no use on another day
ROWS_AT_ONCE = {"model_blobs": 5}
USUAL_ROWS_AT_ONCE = 2000


def copy_database(
    source: Database,
    target: Database,
    report: Callable[[str, int, int], None],
    *,
    restoring: bool = False,
    restorer_id: int | None = None,
) -> None:
    """From one moment of the source, in one transaction of the target. Every table's module must be imported."""
    kept = [table for table in metadata.sorted_tables if table.name not in PASSING]
    with (
        source.snapshot() as reading,
        target.write(alone=True) as writing,
        keeping_access_withdrawn(writing, restorer_id) if restoring else nullcontext(),
    ):
        running = list_processes(writing)
        for table in reversed(metadata.sorted_tables):
            writing.execute(table.delete())
        for done, table in enumerate(kept):
            report(f"Copying {table.name.replace('_', ' ')}", done, len(kept))
            _copy_table(table, reading, writing)
            if not target.is_sqlite and table.autoincrement_column is not None:
                _skip_used_ids(table.autoincrement_column, writing)
        for process in running:  # the target's own, which could not say that they were alive meanwhile
            mark_alive(writing, process.name, process.role)


def _copy_table(table: sa.Table, reading: sa.Connection, writing: sa.Connection) -> None:
    key = list(table.primary_key)
    first = page = sa.select(table).order_by(*key).limit(ROWS_AT_ONCE.get(table.name, USUAL_ROWS_AT_ONCE))
    while rows := [dict(row) for row in reading.execute(page).mappings()]:
        writing.execute(table.insert(), rows)
        page = first.where(sa.tuple_(*key) > sa.tuple_(*(sa.literal(rows[-1][each.name], each.type) for each in key)))


def _skip_used_ids(column: sa.Column[int], connection: sa.Connection) -> None:
    sequence = sa.func.pg_get_serial_sequence(column.table.name, column.name)
    highest = sa.func.greatest(sa.select(sa.func.max(column)).scalar_subquery(), sa.func.nextval(sequence))
    connection.execute(sa.select(sa.func.setval(sequence, highest)))
