"""Files that have no name on disk, so that a killed process leaves nothing of them behind."""

import io
from collections.abc import Callable
from typing import IO, Any

Opener = Callable[[], IO[bytes]]  # each call gives a seekable stream with a place of its own
ReadAt = Callable[[int, int], bytes]  # from a place, up to so many bytes


class _Stream(io.RawIOBase):
    def __init__(self, read_at: ReadAt, size: int) -> None:
        self._read_at, self._size, self._place = read_at, size, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._place = max(offset + (0, self._place, self._size)[whence], 0)
        return self._place

    def readinto(self, buffer: Any) -> int:
        data = self._read_at(self._place, len(buffer)) if self._place < self._size else b""
        buffer[: len(data)] = data
        self._place += len(data)
        return len(data)


def opener_of(read_at: ReadAt, size: int) -> Opener:
    return lambda: io.BufferedReader(_Stream(read_at, size))


def reopener(file: IO[bytes]) -> Opener:
    """For an open file, such as a nameless temporary one."""

    def read_at(place: int, most: int) -> bytes:
        file.seek(place)
        return file.read(most)

    return opener_of(read_at, file.seek(0, io.SEEK_END))
