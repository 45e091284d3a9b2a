"""Linux: a systemd user unit."""

import os
from collections.abc import Sequence

import platformdirs

from draftcast.services.operations.autostart.manager import call, succeeds

UNIT = "draftcast.service"
SYSTEMCTL = ("systemctl", "--user")
THROUGH_SHELL = ("/bin/sh", "-c", 'exec "$@"', "sh")  # systemd refuses a program with a quote in its path


class Systemd:
    name = "systemd"

    def __init__(self) -> None:
        self.file = platformdirs.user_config_path() / "systemd" / "user" / UNIT

    def check(self) -> None:
        call(*SYSTEMCTL, "show", "--property=Version")

    def is_on(self) -> bool:
        return succeeds(*SYSTEMCTL, "is-enabled", UNIT)

    def turn_on(self, command: Sequence[str]) -> None:
        self.file.parent.mkdir(parents=True, exist_ok=True)
        self.file.write_text(unit(command), encoding="ascii")
        call(*SYSTEMCTL, "enable", str(self.file))  # by path, since systemd may know another XDG_CONFIG_HOME
        call(*SYSTEMCTL, "restart", UNIT)

    def turn_off(self) -> None:
        if self.file.exists():
            call(*SYSTEMCTL, "stop", UNIT)
            call(*SYSTEMCTL, "disable", UNIT)
            self.file.unlink(missing_ok=True)
            call(*SYSTEMCTL, "daemon-reload")


def unit(command: Sequence[str]) -> str:
    return f"""[Unit]
Description=Draftcast

[Service]
ExecStart={" ".join(map(_quoted, (*THROUGH_SHELL, *command)))}
Restart=on-failure
RestartSec=10
KillMode=mixed
OOMPolicy=continue

[Install]
WantedBy=default.target
"""


def _quoted(word: str) -> str:
    """Within quotes systemd reads C's escapes, and still expands % and $."""
    special = {ord("%"): "%%", ord("$"): "$$", ord('"'): '\\"', ord("\\"): "\\\\"}
    escaped = (special.get(byte, chr(byte)) if 32 <= byte < 127 else f"\\x{byte:02x}" for byte in os.fsencode(word))
    return f'"{"".join(escaped)}"'
