from pathlib import Path

import click

from draftcast.cli.group import ADMINS
from draftcast.cli.shell import application, progress, say

audience = ADMINS


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Write everything stored to a new file, even while the server runs."""
    from draftcast.services.operations.backups import write_backup

    with progress() as report:
        write_backup(application(), file, report)
    say(f"Wrote {file}. It holds every post, and any network tokens, so keep it private.")
