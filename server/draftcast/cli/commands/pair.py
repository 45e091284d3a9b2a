import click

from draftcast.cli.shell import application, say


@click.command()
@click.option("--person", help="Whose rights the extension gets. By default, the first admin's.")
def command(person: str | None) -> None:
    """Print a one-time code to pair the browser extension with."""
    from draftcast.services.people import named_person
    from draftcast.services.tokens import PAIRING_LIFE, create_pairing_code

    app = application()
    click.echo(create_pairing_code(app, named_person(app, person).id))
    say(f"Type it into the extension within {PAIRING_LIFE.seconds // 60} minutes.")
