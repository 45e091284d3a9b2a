import click


@click.command()
@click.argument("name")
def command(name: str) -> None:
    """Remove the distribution that a plugin came in.

    NAME is one that `plugins list` shows, or a distribution's.
    """
    from draftcast.modelling.hosting.registry import Plugins
    from draftcast.services.operations.plugins.installing import RESTART_ADVICE, uninstall

    removed = uninstall(name, Plugins.discover())  # whether or not it is turned off
    click.echo(f"Removed {', '.join(removed)}. `draftcast train --stale` replaces the models that used it.")
    click.echo(RESTART_ADVICE)
