import sys

import click

from draftcast.cli.commands.sync import confirm_cost, sync_now, yes_option
from draftcast.cli.shell import application


@click.command("connect")
@click.argument("account")
@click.option("--with-token", is_flag=True, help="Ask for a token, or read it from standard input. X always needs one.")
@click.option("--queue", is_flag=True, help="Leave the fetching to the workers, and print the job's id.")
@yes_option
def command(account: str, with_token: bool, queue: bool, yes: bool) -> None:
    """Fetch an account's posts, and keep them current from then on.

    ACCOUNT is name.bsky.social, name@host, x:name, or a profile's address.
    """
    from draftcast.history.live.api import Patience
    from draftcast.services.people.access import OWNER
    from draftcast.services.posts.connecting import connect
    from draftcast.services.posts.importing import author_to_add
    from draftcast.services.queue.posts import enqueue_sync

    app = application()
    author = author_to_add(app, account, OWNER)
    if author.network == "x":
        confirm_cost(yes)
    token = _read_token() if with_token or author.network == "x" else None
    stored = connect(app, author, token=token, accept_cost=True, patience=Patience(pauses=(1,)))
    click.echo(enqueue_sync(app, stored.id) if queue else sync_now(app, stored))


def _read_token() -> str:
    """Never an argument, which the shell's history and the process list would show."""

    return str(click.prompt("Token", hide_input=True, err=True)) if sys.stdin.isatty() else sys.stdin.readline().strip()
