"""Workbooks, read in a process of their own.

The library sets memory aside for every cell up to the farthest, copies a shared text into each cell that has it, and
aborts when memory runs out. So a small file can ask for gigabytes, in ways that differ with each format.
"""

import io
import pickle
import shutil
import subprocess
import sys
import time
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from draftcast.errors import InvalidInputError, TooLargeError
from draftcast.history.files.inputs import Input, check_members

MAX_WORKBOOK_BYTES = 500 * 2**20  # unpacked
LEAST_MEMORY, MOST_MEMORY = 160 * 2**20, 1024 * 2**20
MEMORY_PER_BYTE = 20  # of the file, unpacked; real ones need under half of that
MOST_SECONDS = 120

_PROGRAM = Path(__file__).with_name("workbook_process.py")
_WATCH_SECONDS = 0.05
_OUT_OF_MEMORY = (b"memory allocation", b"MemoryError", b"capacity overflow", b"Cell limit exceeded")
_REMEDY = "Delete any stray cells far from the posts, or save the sheet as CSV."


def packed_sheets(file: Input) -> list[tuple[str, list[bytes]]]:
    """The name and the rows of each visible sheet that has any. They stay packed, which takes less memory."""
    return list(_read(file))


def unpacked(rows: list[bytes]) -> Iterator[list[Any]]:
    return (row for some in rows for row in pickle.loads(some))


def formatting_of(file: Input, sheet: str) -> tuple[Any, ...]:
    return tuple(_read(file, sheet))


def _read(file: Input, *sheet: str) -> Any:
    with file.open() as stream:
        limit = min(LEAST_MEMORY + MEMORY_PER_BYTE * _unpacked_size(stream), MOST_MEMORY)
        stream.seek(0)
        command, pipe = [sys.executable, "-P", str(_PROGRAM), str(limit), *sheet], subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as process:
            try:
                with suppress(BrokenPipeError):
                    shutil.copyfileobj(stream, process.stdin)  # type: ignore[arg-type]
                output, complaint = _watched(process, limit)
            finally:
                process.kill()
    if process.returncode == 0:
        return pickle.loads(output)  # our own program's
    if any(sign in complaint for sign in _OUT_OF_MEMORY):
        raise _too_large(limit)
    cause = complaint.decode(errors="replace").strip().rpartition("\n")[2].rpartition("Error: ")[2][:200]
    raise InvalidInputError(f"The workbook cannot be read ({cause}). Save it again, as xlsx or CSV.")


def _unpacked_size(stream: IO[bytes]) -> int:
    is_zip, size = stream.read(2) == b"PK", stream.seek(0, io.SEEK_END)
    if not is_zip:
        return size
    members = zipfile.ZipFile(stream).infolist()
    check_members(members, size, MAX_WORKBOOK_BYTES)
    return sum(member.file_size for member in members)


def _watched(process: "subprocess.Popen[bytes]", limit: int) -> tuple[bytes, bytes]:
    """Only Linux holds a process to the limit that it sets itself."""
    deadline = time.monotonic() + MOST_SECONDS
    while time.monotonic() < deadline:
        with suppress(subprocess.TimeoutExpired):
            return process.communicate(timeout=_WATCH_SECONDS)
        import psutil

        with suppress(psutil.Error):
            watched = psutil.Process(process.pid)  # on Windows, a launcher whose child does the work
            if sum(each.memory_info().rss for each in (watched, *watched.children())) > limit:
                raise _too_large(limit)
    raise TooLargeError(f"The workbook takes over {MOST_SECONDS} seconds to open, which is the limit. {_REMEDY}")


def _too_large(limit: int) -> TooLargeError:
    return TooLargeError(
        f"The workbook needs over {limit >> 20:,} MB of memory, which is the limit for a file of its size. {_REMEDY}"
    )
