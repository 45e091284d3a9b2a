"""Files that hold posts or secrets, which only their owner may read, whatever the folder and the umask allow."""

import os
from contextlib import suppress
from pathlib import Path


def private_opener(path: str, flags: int) -> int:
    """The `opener` for `open`."""
    return os.open(path, flags, 0o600)


def make_private(*paths: Path) -> None:
    """Those that exist, and are ours to change."""
    for path in paths:
        with suppress(OSError):
            if (mode := path.stat().st_mode) & 0o077 and path.is_file():
                path.chmod(mode & 0o700)
