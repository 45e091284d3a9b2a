import click

from draftcast.cli.group import ADMINS
from draftcast.cli.shell import ROW_NUMBER, say

audience = ADMINS


@click.command()
@click.option("--lines", type=ROW_NUMBER, default=100, show_default=True)
def command(lines: int) -> None:
    """Print the end of this machine's log. It holds no draft and no token."""
    from draftcast.services.operations.logs import latest_lines, log_file
    from draftcast.settings import Settings

    settings = Settings.from_environment()
    if found := latest_lines(settings, lines):
        click.echo("\n".join(found))
    else:
        say(f"Nothing has been logged to {log_file(settings)} yet.")
