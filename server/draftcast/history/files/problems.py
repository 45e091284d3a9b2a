"""Errors that say where in which file they arose."""

import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from draftcast.disk import lack_of_room
from draftcast.errors import DraftcastError, InvalidInputError
from draftcast.history.findings import Finding
from draftcast.history.values import WRONG_SHAPE


@contextmanager
def in_file(name: str) -> Iterator[None]:
    try:
        yield
    except DraftcastError as error:
        error.args = (f"{name}: {error}",)
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise InvalidInputError(f"{name} is damaged or cut short. Download it again.") from error
    except OSError as error:
        if lack_of_room(error):
            raise  # no fault of the file
        raise InvalidInputError(f"{name} cannot be read ({error.strerror}). Check the name and the file.") from error


def at_line(line: int, findings: Iterable[Finding]) -> list[Finding]:
    """What a lazy reader finds in the JSON value that starts at a line."""
    try:
        return list(findings)
    except DraftcastError as error:
        error.args = (f"Line {line}: {error}",)
        raise
    except WRONG_SHAPE as error:
        problem = f"has no {error}" if isinstance(error, KeyError) else "is not laid out as its network writes it"
        raise InvalidInputError(f"The item at line {line} {problem}. Export the file again, unedited.") from error
