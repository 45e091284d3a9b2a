import click


@click.command()
@click.argument("name")
def command(name: str) -> None:
    """Remove the distribution that a plugin came in.

    NAME is a family's, a learner's or a distribution's.
    """
    from draftcast.modelling.hosting.registry import Plugins
    from draftcast.services.operations.plugins.installing import uninstall

    removed = uninstall(name, Plugins.discover())  # whether or not it is turned off
    click.echo(f"Removed {', '.join(removed)}. `draftcast train --stale` replaces the models that used it.")
