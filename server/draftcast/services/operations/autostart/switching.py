"""Turns the start at login on and off."""

import sys

from draftcast.errors import UnavailableError
from draftcast.services.operations.autostart.launchd import Launchd
from draftcast.services.operations.autostart.manager import Manager
from draftcast.services.operations.autostart.saved import SavedStart, saved_file
from draftcast.services.operations.autostart.systemd import Systemd
from draftcast.services.operations.autostart.task_scheduler import TaskScheduler

MANAGERS: dict[str, type[Manager]] = {"darwin": Launchd, "win32": TaskScheduler}


def turn_on(port: int) -> SavedStart:
    """With this process's settings."""
    manager, saved, file = _working_manager(), SavedStart.of_this_process(port), saved_file()
    saved.write(file)
    try:
        manager.turn_on([sys.executable, "-P", "-m", "draftcast.cli", "autostart", "run", str(file)])
    finally:
        if not manager.is_on():
            file.unlink()
    return saved


def turn_off() -> None:
    _manager().turn_off()
    saved_file().unlink(missing_ok=True)


def current() -> SavedStart | None:
    """None while it is off."""
    saved = SavedStart.read(saved_file())
    return saved if saved and _working_manager().is_on() else None


def _manager() -> Manager:
    return MANAGERS.get(sys.platform, Systemd)()


def _working_manager() -> Manager:
    manager = _manager()
    try:
        manager.check()
    except UnavailableError as error:
        raise UnavailableError(
            f"Autostart needs {manager.name}, which is not running for this user. {error} "
            "Add `draftcast serve --no-browser` to whatever starts programs at login here."
        ) from error
    return manager
