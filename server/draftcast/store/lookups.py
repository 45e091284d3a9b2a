"""Queries that every score waits for. They go straight to the driver, since SQLAlchemy takes longer than they do."""

from contextlib import closing
from typing import Any

from draftcast.store.database import Database


class Lookup:
    """Its parameters must be text, and its values come back as the driver gives them."""

    def __init__(self, query: Any) -> None:
        self.query = query
        self._compiled: dict[str, Any] = {}

    def rows(self, database: Database, **given: str) -> list[tuple[Any, ...]]:
        dialect = database.engine.dialect
        if dialect.name not in self._compiled:
            compiled = self.query.compile(dialect=dialect)
            self._compiled[dialect.name] = compiled.string, compiled.positiontup, compiled.params
        sql, order, constants = self._compiled[dialect.name]
        values = constants | given
        try:
            with closing(database.engine.raw_connection()) as connection:
                cursor = connection.cursor()
                cursor.execute(sql, [values[name] for name in order] if order else values)
                return list(cursor.fetchall())
        except dialect.loaded_dbapi.Error:
            with database.read() as checked:  # which reconnects, or explains the failure
                return [tuple(row) for row in checked.execute(self.query, given)]
