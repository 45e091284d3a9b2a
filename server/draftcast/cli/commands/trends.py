from pathlib import Path

import click

from draftcast.cli.group import PLUGIN_AUTHORS
from draftcast.cli.shell import application, json_option, print_json, print_table, say

audience = PLUGIN_AUTHORS


@click.group()
def command() -> None:
    """Keep snapshots of what is trending, for recipes that ask."""


@command.command()
@click.argument("sources", nargs=-1, metavar="[SOURCE]...")
def take(sources: tuple[str, ...]) -> None:
    """Take a snapshot now. A SOURCE is `bluesky` or a Mastodon server; by default, those that recipes in use need."""
    from draftcast.services.posts.trend_snapshots import snapshot_now, wanted_sources

    app = application()
    chosen = [source.lower() for source in sources] or wanted_sources(app)
    if not chosen:
        say("No Bluesky or Mastodon author's recipe asks for trends. Name a source to take a snapshot anyway.")
    for source in chosen:
        click.echo(f"{source}: {', '.join(snapshot_now(app, source).terms) or 'nothing is trending'}")


@command.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def import_(file: Path) -> None:
    """Read snapshots from JSON Lines: {"taken_at": TIME, "terms": [...]}."""
    from draftcast.history.trending import read_snapshots
    from draftcast.services.posts.trend_snapshots import keep

    snapshots = read_snapshots(file)
    keep(application(), snapshots)
    click.echo(f"Snapshots read: {len(snapshots):,}.")


@command.command("list")
@click.option("--limit", type=click.IntRange(min=1), default=20, show_default=True)
@json_option
def list_(limit: int, as_json: bool) -> None:
    """Show the latest snapshots."""
    from draftcast.store.trends import latest_snapshots

    with application().database.read() as connection:
        snapshots = latest_snapshots(connection, limit)
    if as_json:
        print_json(snapshots)
    else:
        rows = ((each["taken_at"], each["source"], ", ".join(each["terms"])) for each in snapshots)
        print_table(("Taken", "Source", "Terms"), rows)
