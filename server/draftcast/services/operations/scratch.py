"""Temporary folders for copies of users' data. A killed process cannot remove its own, so a later one does."""

import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

PREFIX = ".draftcast-scratch-"


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """Private to this user. Without a parent it is among the system's temporary files."""
    remove_abandoned(parent)
    with _owning(_or_temporary(parent) / (PREFIX + secrets.token_hex(8))) as folder:
        folder.mkdir(mode=0o700)
        yield folder


def remove_abandoned(parent: Path | None = None) -> None:
    with suppress(OSError):  # on a full disk there is no temporary folder
        for folder in _or_temporary(parent).glob(PREFIX + "?" * 16):
            with suppress(OSError), _owning(folder):  # one that is in use, or is another user's, stays
                pass


@contextmanager
def _owning(folder: Path) -> Iterator[Path]:
    """Holds the folder's lock, which the system lets go of when a process dies, and then removes both."""
    lock = folder.with_name(folder.name + ".lock")
    with FileLock(lock, timeout=0, mode=0o600):
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):
        lock.unlink()


def _or_temporary(parent: Path | None) -> Path:
    return parent or Path(tempfile.gettempdir())
