"""What each system's service manager must offer."""

import subprocess
from collections.abc import Sequence
from typing import Protocol

from draftcast.errors import UnavailableError


class Manager(Protocol):
    name: str

    def check(self) -> None:
        """Raises UnavailableError if it does not answer for this user."""

    def is_on(self) -> bool: ...

    def turn_on(self, command: Sequence[str]) -> None:
        """Runs the command at each login, and now. It replaces an earlier one, which stops."""

    def turn_off(self) -> None:
        """Stops the command too. Does nothing if there is none."""


def call(*words: str) -> None:
    """Raises with the program's own reason."""
    try:
        done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    except FileNotFoundError:
        raise UnavailableError(f"There is no {words[0]} here.") from None
    if done.returncode:
        raise UnavailableError(f"{words[0]} failed: {' '.join((done.stderr or done.stdout).split()).rstrip('.')}.")


def succeeds(*words: str) -> bool:
    try:
        call(*words)
    except UnavailableError:
        return False
    return True
