"""macOS: a launchd agent."""

import os
import plistlib
import time
from collections.abc import Sequence
from pathlib import Path

from draftcast.services.operations.autostart.manager import call, succeeds

LABEL = "draftcast.server"
EXIT_SECONDS = 30  # after which launchd kills a server that it has asked to stop


class Launchd:
    name = "launchd"

    def __init__(self) -> None:
        self.file = Path.home() / "Library" / "LaunchAgents" / f"{LABEL}.plist"
        self.domain = f"gui/{os.getuid()}"
        self.service = f"{self.domain}/{LABEL}"

    def check(self) -> None:
        call("launchctl", "print", self.domain)

    def is_on(self) -> bool:
        return self.file.exists() and self._is_loaded()

    def turn_on(self, command: Sequence[str]) -> None:
        self.turn_off()
        self.file.parent.mkdir(parents=True, exist_ok=True)
        self.file.write_bytes(agent(command))
        self.file.chmod(0o644)  # launchd refuses one that others may write
        call("launchctl", "enable", self.service)
        call("launchctl", "bootstrap", self.domain, str(self.file))

    def turn_off(self) -> None:
        succeeds("launchctl", "bootout", self.service)
        deadline = time.monotonic() + EXIT_SECONDS
        while self._is_loaded() and time.monotonic() < deadline:  # bootout may return before the server has ended
            time.sleep(0.2)
        self.file.unlink(missing_ok=True)

    def _is_loaded(self) -> bool:
        return succeeds("launchctl", "print", self.service)


def agent(command: Sequence[str]) -> bytes:
    return plistlib.dumps(
        {
            "Label": LABEL,
            "ProgramArguments": list(command),
            "RunAtLoad": True,
            "KeepAlive": {"SuccessfulExit": False},
            "ExitTimeOut": EXIT_SECONDS,
            "ProcessType": "Interactive",  # any other is throttled, and someone is typing
        }
    )
