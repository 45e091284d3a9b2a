import click

from draftcast.cli.shell import application, say


@click.command()
@click.option("--person", help="Whose rights the extension gets. By default, the first admin's.")
def command(person: str | None) -> None:
    """Print a one-time code to pair the browser extension with."""
    from draftcast.services.people.pairing import PAIRING_LIFE, create_pairing_code
    from draftcast.services.people.roster import named_person

    app = application()
    click.echo(create_pairing_code(app, named_person(app, person).id))
    say(f"Type it into the extension within {PAIRING_LIFE.seconds // 60} minutes.")
