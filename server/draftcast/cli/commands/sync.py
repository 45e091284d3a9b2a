import sys
import time
from typing import TYPE_CHECKING

import click

from draftcast.cli.shell import application, progress, say
from draftcast.errors import DraftcastError, NotFoundError

if TYPE_CHECKING:
    from draftcast.services.application import Application
    from draftcast.store.authors import StoredAuthor

LONGEST_WAIT_SECONDS = 16 * 60  # the networks' rate limits reset every 15 minutes or sooner

yes_option = click.option("--yes", is_flag=True, help="Accept what X will charge, without being asked.")


@click.command("sync")
@click.argument("authors", nargs=-1)
@click.option("--full", is_flag=True, help="Read the whole history again, not only the last few days.")
@click.option("--queue", is_flag=True, help="Leave the work to the workers, and print each job's id.")
@yes_option
def command(authors: tuple[str, ...], full: bool, queue: bool, yes: bool) -> None:
    """Bring connected accounts up to date: the AUTHORS named, or all."""
    from draftcast.services.accounts.naming import named_author
    from draftcast.services.posts.connecting import source_of
    from draftcast.services.queue.posts import enqueue_sync
    from draftcast.store.authors import get_author
    from draftcast.store.sources import list_sources

    app = application()
    with app.database.read() as connection:
        named = [source_of(connection, named_author(app, name)) for name in authors]
        chosen = [get_author(connection, source.author_id) for source in named or list_sources(connection)]
    if not chosen:
        raise NotFoundError("No account is connected. Run `draftcast connect HANDLE` first.")
    if full and any(author.network == "x" for author in chosen):
        confirm_cost(yes)
    problems = []
    for author in chosen:
        try:
            click.echo(enqueue_sync(app, author.id, full=full) if queue else sync_now(app, author, full=full))
        except DraftcastError as error:
            problems.append(f"{author}: {error}")
    if problems:
        raise click.ClickException("\n".join(problems))


def confirm_cost(yes: bool) -> None:

    from draftcast.history.live.costs import X_COST

    if not yes and not sys.stdin.isatty():
        raise click.ClickException(f"{X_COST} Add --yes to go on.")
    say(X_COST)
    if not yes:
        click.confirm("Go on?", abort=True, err=True)


def sync_now(app: "Application", author: "StoredAuthor", *, full: bool = False) -> str:

    from draftcast.history.live.api import Patience
    from draftcast.services.posts.syncing import sync
    from draftcast.services.queue.training import retrain_if_changed

    def wait(seconds: float) -> None:
        if seconds > 30:
            say(f"Waiting {seconds:.0f} seconds for the rate limit. If you stop now, `draftcast sync` resumes here.")
        time.sleep(seconds)

    with progress() as report:
        patience = Patience(limit_seconds=LONGEST_WAIT_SECONDS, sleep=wait)
        result = sync(app, author, full=full, patience=patience, report=report)
    if retrain_if_changed(app, author):
        say(f"Training is queued for the server. To train without one, run `draftcast train {result.author}`.")
    return result.summary()
