"""Lets whoever can run commands on the data folder into the dashboard, as its first admin."""

import threading
import webbrowser

import click

from draftcast.services.application import Application
from draftcast.services.people.roster import first_admin
from draftcast.services.people.sessions import sign_in_link


def sign_in(app: Application, address: str, *, open_browser: bool, wait: bool = True) -> None:
    """Without `wait`, for a process that has more to do: some browsers return only when they are closed."""
    link = sign_in_link(app, first_admin(app).id, address)
    click.echo(f"Draftcast is at {address}. Sign in with this link, which works once:\n{link}")
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[link], daemon=not wait).start()
