"""Logging, to standard error and a rotating file. No draft and no secret is ever written."""

import logging
import re
import traceback
from collections import deque
from contextlib import suppress
from pathlib import Path

from draftcast.settings import Settings
from draftcast.store.private_files import make_private, private_opener

MOST_BYTES = 5 << 20
_SECRETS = re.compile(r"\bdc_[\w-]{20,}|(?<=Bearer )\S+|(?<=://)[^/\s:@]*:[^\s@]*(?=@)")


class PrivateFormatter(logging.Formatter):
    """A traceback keeps its frames and types. It loses its messages, which may quote a draft."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s [%(process)d] %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # another handler may have cached the full text
        return _SECRETS.sub("[hidden]", super().format(record))

    def formatException(self, ei: tuple[object, BaseException | None, object]) -> str:  # noqa: N802
        lines, error = [], ei[1]
        while error is not None:
            lines += [*traceback.format_tb(error.__traceback__), f"{type(error).__name__}\n"]
            error = error.__cause__
        return "".join(lines).rstrip()


class _SharedFile(logging.Handler):
    """Several processes write one file, and whichever finds it full moves it aside.

    None keeps it open, since Windows cannot move an open file.
    """

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path, self.older = path, path.with_suffix(".log.1")
        make_private(self.path, self.older)

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):  # the next line tries again
            if self.path.stat().st_size > MOST_BYTES:
                self.path.replace(self.older)
        try:
            with open(self.path, "a", encoding="utf-8", errors="backslashreplace", opener=private_opener) as file:
                file.write(self.format(record) + "\n")
        except Exception:
            self.handleError(record)


def log_file(settings: Settings) -> Path:
    return settings.home / "draftcast.log"


def start_logging(settings: Settings) -> None:
    """For processes that keep running."""
    logging.raiseExceptions = False  # a full disk must not print the record that it could not write
    handlers: list[logging.Handler] = [logging.StreamHandler()]
    with suppress(OSError):
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        handlers.append(_SharedFile(log_file(settings)))
    for handler in handlers:
        handler.setFormatter(PrivateFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=handlers, force=True)
    logging.getLogger("draftcast").setLevel(logging.INFO)


def latest_lines(settings: Settings, count: int) -> list[str]:
    """Of this machine's log."""
    try:
        with log_file(settings).open(encoding="utf-8", errors="replace") as file:
            return [line.rstrip("\n") for line in deque(file, count)]
    except FileNotFoundError:
        return []
