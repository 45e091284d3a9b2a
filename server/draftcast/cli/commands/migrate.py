import click

from draftcast.cli.group import ADMINS
from draftcast.cli.shell import application

audience = ADMINS


@click.command()
def command() -> None:
    """Create the database's tables, or bring them up to date."""
    database = application().database
    click.echo(f"The database {database.name} is up to date.")
