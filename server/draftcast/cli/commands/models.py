import sys
from typing import TYPE_CHECKING

import click

from draftcast.cli.group import ADMINS
from draftcast.cli.shell import ROW_NUMBER, application, json_option, print_json, print_table, say

if TYPE_CHECKING:
    from draftcast.services.application import Application
    from draftcast.store.authors import StoredAuthor
    from draftcast.store.models import Version

network_option = click.option("--network", is_flag=True, help="The response model, rather than an author's.")

audience = ADMINS


@click.group()
def command() -> None:
    """List a model's versions, and go back to one."""


@command.command("list")
@click.argument("author", required=False)
@network_option
@json_option
def list_versions(author: str | None, network: bool, as_json: bool) -> None:
    """List the kept versions with their track records, the newest first."""
    from draftcast.services.models.serving import served_history
    from draftcast.services.writing.scoring import Scorers

    app = application()
    history = served_history(Scorers(app), _owner(app, author, network))
    if as_json:
        return print_json(history)
    rows = (_row(version, history.scoring) for version in history.versions)
    print_table(("Id", "Version", "Trained", "Recipe", "Posts", "Pearson", "Pairs right", "State"), rows)
    if history.obstacle:
        return say(f"It cannot be trained as things are. {history.obstacle}")
    return say(f"Stale. {history.stale}" if history.stale else "Up to date.")


def _row(version: "Version", scoring: int | None) -> tuple[object, ...]:
    record = version.track_record or {}
    pearson, pairs = record.get("pearson"), record.get("pairs")
    idle = "failing" if version.in_use else "set aside" if version.set_aside else "kept"
    state = (
        "in use" if version.id == scoring else idle,
        version.set_aside,
        version.problem,
    )
    figures = None if pearson is None else f"{pearson:.2f}", None if pairs is None else f"{pairs:.0%}"
    facts = version.id, version.number, version.created_at, version.recipe, version.posts
    return *facts, *figures, ". ".join(filter(None, state))


@command.command()
@click.argument("author", required=False)
@network_option
def rollback(author: str | None, network: bool) -> None:
    """Go back to the version before the one in use."""
    from draftcast.services.models.rollback import previous_version

    app = application()
    _use(app, previous_version(app, _owner(app, author, network)).id)


@command.command()
@click.argument("author", nargs=-1, metavar="[AUTHOR]")
@click.argument("version", type=ROW_NUMBER)
@network_option
def use(author: tuple[str, ...], version: int, network: bool) -> None:
    """Put any kept version in use. Without an author or --network, VERSION is its id."""
    from draftcast.services.models.rollback import mistakable_version, numbered_version
    from draftcast.services.models.versions import version_name

    app = application()
    if author or network:
        version = numbered_version(app, _owner(app, " ".join(author) or None, network), version).id
    elif sys.stdin.isatty() and (found := mistakable_version(app, version)):
        say(f"The id {version} is {version_name(app, found)}. For another's version {version}, name its author first.")
        click.confirm("Put it in use?", abort=True, err=True)
    _use(app, version)


def _use(app: "Application", version_id: int) -> None:
    from draftcast.services.models.rollback import use_version
    from draftcast.services.models.versions import version_name

    say(f"Now in use: {version_name(app, use_version(app, version_id))}.")


def _owner(app: "Application", author: str | None, network: bool) -> "StoredAuthor | None":
    from draftcast.services.accounts.naming import named_author

    if network == (author is not None):
        raise click.UsageError("Name an author, or give --network.")
    return None if author is None else named_author(app, author)
