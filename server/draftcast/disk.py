"""Why a folder cannot be written, in words that name the folder and the way out."""

import errno
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

PROBE_BYTES = 1 << 20
_NO_ROOM = errno.ENOSPC, errno.EDQUOT, errno.EFBIG
_NOT_ALLOWED = errno.EROFS, errno.EACCES, errno.EPERM


def full(folder: Path | None) -> str:
    return f"The disk {f'that holds {folder} ' if folder else ''}is full. Free some space on it, and try again."


def fullest(folder: Path) -> Path:
    """That one, or the folder for temporary files if its disk has less room."""
    folders = [folder]
    with suppress(OSError):
        folders.append(Path(tempfile.gettempdir()))
    return min(folders, key=lambda each: shutil.disk_usage(nearest_existing(each)).free)


def lack_of_room(error: BaseException) -> str | None:
    """What to say, if a full disk is the cause. A failed write names no file, so the usual folder is tried."""
    if not isinstance(error, OSError) or error.errno not in _NO_ROOM:
        return None
    if isinstance(error.filename, str):
        return full(Path(error.filename).absolute().parent)
    return why_unwritable(fullest(Path.cwd())) or full(None)


def nearest_existing(folder: Path) -> Path:
    return next(each for each in (folder.absolute(), *folder.absolute().parents) if each.exists())


def why_unwritable(folder: Path, failure: BaseException | None = None) -> str | None:
    """None if it can be written. Libraries often hide the cause of a `failure`, so this tries a write of its own."""
    if isinstance(failure, OSError) and failure.errno in _NO_ROOM:
        return full(folder)
    try:
        with tempfile.TemporaryFile(dir=nearest_existing(folder)) as probe:
            probe.write(bytes(PROBE_BYTES))
    except OSError as error:
        if error.errno in _NO_ROOM:
            return full(folder)
        cause = "is read-only for this user" if error.errno in _NOT_ALLOWED else f"cannot be written ({error.strerror})"
        return f"The folder {folder} {cause}. Make it writable, and try again."
    return None
