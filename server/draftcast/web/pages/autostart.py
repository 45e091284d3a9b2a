"""Tells whoever runs Draftcast on their own computer how to have it start at login."""

import shlex
import sys
import sysconfig
from pathlib import Path

from draftcast.services.operations.autostart.saved import starts_at_login
from draftcast.services.operations.servers import running_server
from draftcast.web.guards import application, is_owner_at_the_machine


def autostart_command() -> str | None:
    """None where it is on already, or is not this person's to turn on."""
    settings = application().settings
    if not is_owner_at_the_machine() or not running_server(settings) or starts_at_login(settings):
        return None
    # `make run` leaves the command off the PATH. Windows has no make, and its two shells quote a path differently.
    program = (
        "draftcast" if sys.platform == "win32" else shlex.quote(str(Path(sysconfig.get_path("scripts"), "draftcast")))
    )
    return f"{program} autostart on"
