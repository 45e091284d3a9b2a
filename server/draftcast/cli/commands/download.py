import click

from draftcast.cli.shell import application, progress


@click.command()
def command() -> None:
    """Download the encoders that the accounts need now, rather than on first use."""
    from draftcast.services.models.downloads import download_all

    with progress() as report:
        missing = download_all(application(), report)
    if missing:
        raise click.ClickException(" ".join(f"Scores go without '{family}'. {why}" for family, why in missing.items()))
    click.echo("Everything that scoring needs is on this machine.")
