import logging
import time
from pathlib import Path
from urllib.parse import urlsplit

import click

from draftcast.cli.shell import say
from draftcast.errors import DraftcastError, NotFoundError, UnavailableError

log = logging.getLogger(__name__)

START_SECONDS = 20


@click.group()
def command() -> None:
    """Start the server whenever you log in to this computer."""


@command.command()
@click.option("--port", type=click.IntRange(1, 65535), help="By default the one in use, or else 8765.")
def on(port: int | None) -> None:
    """Start it now and at every login, with this terminal's settings."""
    from draftcast.services.operations.autostart.switching import current, turn_on
    from draftcast.services.operations.servers import running_server
    from draftcast.settings import DEFAULT_PORT, Settings

    settings, before = Settings.from_environment(), current()
    port = port or urlsplit(running_server(settings) or "").port or (before.port if before else DEFAULT_PORT)
    turn_on(port)
    click.echo(f"Autostart is on, for the data in {settings.home}.")
    if running_server(settings):
        return say(f"Draftcast is running already. When that server stops, this one takes over on port {port}.")
    deadline = time.monotonic() + START_SECONDS
    while not (address := running_server(settings)):
        if time.monotonic() > deadline:
            raise UnavailableError("The server has not started yet. `draftcast logs` says why.")
        time.sleep(0.2)
    return say(f"Draftcast is at {address}. Sign in with `draftcast open`.")


@command.command()
def off() -> None:
    """No longer start it at login, and stop the server that was started that way."""
    from draftcast.services.operations.autostart.switching import turn_off

    turn_off()
    click.echo("Autostart is off.")


@command.command()
def status() -> None:
    """Say whether it is on, and whether the server is running."""
    from draftcast.services.operations.autostart.switching import current
    from draftcast.services.operations.servers import running_server
    from draftcast.settings import Settings

    saved = current()
    settings = saved.settings if saved else Settings.from_environment()
    click.echo(
        f"Autostart is on, for port {saved.port} and the data in {settings.home}." if saved else "Autostart is off."
    )
    address = running_server(settings)
    click.echo(f"Draftcast is at {address}." if address else "Draftcast is not running.")


@command.command(hidden=True)
@click.argument("file", type=Path)
def run(file: Path) -> None:
    """What the system starts. It prints no sign-in link, which would stay in the system's log."""
    from draftcast.cli.supervisor import WATCH_SECONDS, lasting_application, serve, stop_signal
    from draftcast.services.operations.autostart.saved import SavedStart
    from draftcast.services.operations.servers import running_server

    if (saved := SavedStart.read(file)) is None:
        raise NotFoundError(f"Cannot read {file}. Run `draftcast autostart on` again.")
    saved.apply()
    app, stop = lasting_application(), stop_signal()
    if running_server(app.settings):  # one from a terminal, which may be closed at any time
        log.info("Autostart is waiting for the running server to stop")
    while running_server(app.settings):
        if stop.wait(WATCH_SECONDS):
            return
    try:
        serve(app, saved.port, stop, lambda address: log.info("Draftcast is at %s", address))
    except DraftcastError as error:
        log.error("%s", error)  # nobody is watching standard error
        raise SystemExit(1) from error
