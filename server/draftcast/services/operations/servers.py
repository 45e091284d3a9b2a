"""Where `draftcast serve` is running on a data folder. Each holds a lock, which ends with its process."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from draftcast.settings import Settings

LOCK_SECONDS = 5  # to wait out another process that is only looking


@contextmanager
def announced(settings: Settings, port: int, address: str) -> Iterator[FileLock]:
    """Gives the lock, to release when the server begins to stop."""
    note = _note(settings, port)
    lock = FileLock(note.with_suffix(".lock"), timeout=LOCK_SECONDS)
    try:
        with suppress(OSError):  # a full disk must not stop scoring
            note.parent.mkdir(parents=True, exist_ok=True)
            note.write_text(address, encoding="utf-8")
            lock.acquire()
        yield lock
    finally:
        lock.release()
        with suppress(OSError):
            note.unlink()


def running_server(settings: Settings, port: int | None = None) -> str | None:
    """The address of one, on that port or on any."""
    for note in sorted(_note(settings, 0).parent.glob(f"{port or '*'}.address")):
        try:
            with FileLock(note.with_suffix(".lock"), timeout=0):
                pass
        except Timeout:
            with suppress(FileNotFoundError):
                return note.read_text(encoding="utf-8")
    return None


def is_leaving(settings: Settings, port: int) -> bool:
    """Whether a server was stopped or killed there, and may hold the port a little longer."""
    return _note(settings, port).exists() and not running_server(settings, port)


def _note(settings: Settings, port: int) -> Path:
    return settings.home / "servers" / f"{port}.address"
