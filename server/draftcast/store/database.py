"""The connection to SQLite or PostgreSQL, its transactions, and its migrations."""

import os
import sqlite3
import time
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, DatabaseError, OperationalError

from draftcast.disk import full, fullest, why_unwritable
from draftcast.errors import InvalidInputError, NotFoundError, UnavailableError
from draftcast.settings import Settings
from draftcast.store.private_files import make_private, private_opener

MIGRATIONS = Path(__file__).with_name("migrations")
BUSY_SECONDS = 30  # how long a SQLite write waits for another
MOST_PARAMETERS = 10_000  # in one `IN (...)`; SQLite allows 32,766
LARGEST_ID = 2**31 - 1
_WRITE_LOCK = 0xD2AF7CA5  # an arbitrary key for PostgreSQL's advisory lock
_FOREIGN_KEY_VIOLATION = "23503"  # PostgreSQL's code

metadata = sa.MetaData(naming_convention={"ix": "ix_%(table_name)s_%(column_0_N_name)s"})


class Moment(sa.TypeDecorator[datetime]):
    """A time, stored in UTC and read back with its zone."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def now() -> datetime:
    return datetime.now(UTC)


class Database:
    def __init__(self, settings: Settings) -> None:
        url = _url(settings)
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.name = url.database if self.is_sqlite else url.render_as_string(hide_password=True).partition("?")[0]
        # Transactions are begun by hand, so that a read costs one round trip.
        self.engine = sa.create_engine(
            url,
            isolation_level="AUTOCOMMIT",
            hide_parameters=True,
            pool_pre_ping=not self.is_sqlite,
            connect_args={"timeout": BUSY_SECONDS} if self.is_sqlite else {"connect_timeout": 10},
        )
        if self.is_sqlite:
            _keep_private(url.database)
            sa.event.listen(self.engine, "connect", _configure_sqlite)
        _open_engines.add(self.engine)

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        """Each statement sees what is committed when it runs."""
        try:
            with self.engine.connect() as connection:
                yield connection
        except DatabaseError as error:
            if _refers_to_nothing(error.orig):
                raise NotFoundError("The account or person that this was for has just been deleted.") from error
            if not isinstance(error, OperationalError) and type(error) is not DatabaseError:
                raise  # a fault of ours, unlike a lost connection, a full disk or a damaged file
            cause = str(error.orig).strip().partition("\n")[0]
            trouble = _disk_trouble(Path(self.name or "").absolute().parent, error.orig)
            raise UnavailableError(trouble or f"Cannot use the database {self.name}: {cause}.") from error

    @contextmanager
    def write(self, *, alone: bool = False) -> Iterator[sa.Connection]:
        """One transaction. On SQLite it holds the only write lock, so do no slow work inside.

        `alone` makes it so on PostgreSQL too. That is for deleting an account or a person, whose rows are in many
        tables: beside another write it would deadlock, or miss what that adds.
        """
        with self._transaction(self.begin_write(alone=alone)) as connection:
            yield connection

    def begin_write(self, *, alone: bool) -> str:
        lock = "pg_advisory_xact_lock" if alone else "pg_advisory_xact_lock_shared"
        return "BEGIN IMMEDIATE" if self.is_sqlite else f"BEGIN; SELECT {lock}({_WRITE_LOCK})"

    @contextmanager
    def snapshot(self) -> Iterator[sa.Connection]:
        """Reads that all see the same moment."""
        with self._transaction("BEGIN" if self.is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ") as connection:
            yield connection

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sa.Connection]:
        with self.read() as connection:  # which rolls back whatever is left uncommitted
            connection.exec_driver_sql(begin)
            yield connection
            connection.exec_driver_sql("COMMIT")

    def revision(self) -> str | None:
        """The last migration applied."""
        with self.read() as connection:
            if not sa.inspect(connection).has_table("alembic_version"):
                return None
            found: str | None = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
            return found

    def migrate(self) -> None:
        """Bring the tables up to date. Quick when they already are, and safe from several processes at once."""
        known, current = revisions(), self.revision()
        if current == known[-1]:
            return
        if current is not None and current not in known:
            raise UnavailableError(f"The database {self.name} was made by a newer Draftcast. Upgrade this one.")
        from alembic import command
        from alembic.config import Config

        with self.write(alone=True) as connection:
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, "head")

    def forget_deleted(self) -> None:
        """SQLite's log would otherwise keep old copies of deleted rows until it is next reused."""
        if self.is_sqlite:
            with self.read() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self.engine.dispose()


def revisions() -> list[str]:
    """In order. A migration's file is named `REVISION_subject.py`."""
    return sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def upsert(connection: sa.Connection, table: sa.Table) -> Any:
    """An INSERT with `on_conflict_do_update`, `on_conflict_do_nothing` and `excluded`, on either database."""
    if connection.dialect.name == "sqlite":
        from sqlalchemy.dialects import sqlite

        return sqlite.insert(table)
    from sqlalchemy.dialects import postgresql

    return postgresql.insert(table)


def in_chunks(values: Sequence[Any], size: int = MOST_PARAMETERS) -> Iterator[Sequence[Any]]:
    return (values[start : start + size] for start in range(0, len(values), size))


def _url(settings: Settings) -> sa.URL:
    if settings.database_url is None:
        try:
            settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            why = why_unwritable(settings.home, error) or f"{error}."
            raise UnavailableError(f"Cannot make the data folder, which DRAFTCAST_HOME can move. {why}") from error
        return sa.URL.create("sqlite", database=str(settings.home / "draftcast.db"))
    try:
        url = sa.make_url(settings.database_url)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("sqlite", "postgres", "postgresql"):
        raise InvalidInputError("DRAFTCAST_DATABASE_URL must look like postgresql://user:password@host/database.")
    return url if url.get_backend_name() == "sqlite" else url.set(drivername="postgresql+psycopg")


def _refers_to_nothing(error: BaseException | None) -> bool:
    code = getattr(error, "sqlite_errorcode", None) or getattr(error, "sqlstate", None)
    return code in (sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY, _FOREIGN_KEY_VIOLATION)


def _disk_trouble(folder: Path, error: BaseException | None) -> str | None:
    """SQLite reports a full or read-only disk as "disk I/O error" or "unable to open", and never says which disk."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_FULL:
        return full(fullest(folder))
    unexplained = code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY)
    return why_unwritable(folder) if unexplained else None


def _keep_private(file: str | None) -> None:
    """SQLite gives the files that it adds beside a database the database's own permissions."""
    if file and file != ":memory:" and not file.startswith("file:"):
        with suppress(OSError):  # closing a file that exists would drop this process's locks on it
            os.close(private_opener(file, os.O_CREAT | os.O_EXCL))
        make_private(*(Path(os.path.realpath(file) + side) for side in ("", "-wal", "-shm", "-journal")))


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            break
        except sqlite3.OperationalError as error:  # two processes that open a new file do not wait for each other
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
    # Without secure_delete, what an author deletes would linger in the file's free pages.
    for pragma in ("synchronous=NORMAL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


_open_engines: weakref.WeakSet[sa.Engine] = weakref.WeakSet()


def _forget_connections() -> None:
    """A forked child must not speak on its parent's connections."""
    for engine in _open_engines:
        engine.dispose(close=False)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_connections)
