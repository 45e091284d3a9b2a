import click

from draftcast.cli.shell import application, progress


@click.command()
def command() -> None:
    """Download the encoder now, rather than on first use."""
    with progress() as report:
        missing = application().prepare(report).missing
    if missing:
        raise click.ClickException(" ".join(f"Scores go without '{family}'. {why}" for family, why in missing.items()))
    click.echo("Everything that scoring needs is on this machine.")
