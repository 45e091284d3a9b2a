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
    print_table(("Version", "Trained", "Recipe", "Posts", "Pearson", "Pairs right", "State"), rows)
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
    return version.id, version.created_at, version.recipe, version.posts, *figures, ". ".join(filter(None, state))


@command.command()
@click.argument("author", required=False)
@network_option
def rollback(author: str | None, network: bool) -> None:
    """Go back to the version before the one in use."""
    from draftcast.services.models.rollback import previous_version, use_version

    app = application()
    say(f"Version {use_version(app, previous_version(app, _owner(app, author, network)).id).id} is in use.")


@command.command()
@click.argument("version", type=ROW_NUMBER)
def use(version: int) -> None:
    """Put any kept version in use."""
    from draftcast.services.models.rollback import use_version

    say(f"Version {use_version(application(), version).id} is in use.")


def _owner(app: "Application", author: str | None, network: bool) -> "StoredAuthor | None":
    from draftcast.services.accounts.naming import named_author

    if network == (author is not None):
        raise click.UsageError("Name an author, or give --network.")
    return None if author is None else named_author(app, author)
