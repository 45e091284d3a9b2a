from typing import IO

import click

from draftcast.cli.group import ADMINS
from draftcast.cli.shell import application, progress, say

audience = ADMINS


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--yes", is_flag=True, help="Do not ask before replacing stored accounts.")
def command(file: IO[bytes], yes: bool) -> None:
    """Replace everything stored with a backup."""
    from draftcast.services.operations.backups import restore_backup
    from draftcast.store.authors import list_authors

    app = application()
    with app.database.read() as connection:
        stored = len(list_authors(connection))
    if stored and not yes:
        click.confirm(f"Replace everything in {app.database.name} (accounts: {stored:,})?", abort=True, err=True)
    with progress() as report:
        restore_backup(app, file, report)
    say("Restored. Anyone who was signed out needs their password, or a link from `draftcast people link NAME`.")
