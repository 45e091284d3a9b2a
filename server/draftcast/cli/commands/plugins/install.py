import click

from draftcast.errors import PluginError


@click.command()
@click.argument("packages", nargs=-1, required=True, metavar="PACKAGE...")
@click.option("-e", "--editable", is_flag=True, help="Run a folder's code where it lies, so that edits take effect.")
@click.option("-U", "--upgrade", is_flag=True, help="Take the newest release.")
def command(packages: tuple[str, ...], editable: bool, upgrade: bool) -> None:
    """Install plugins into Draftcast's own environment.

    A PACKAGE is a folder, a wheel, or whatever else pip takes. Plugins run as trusted code: they see every draft and
    post, and can do whatever Draftcast can.
    """
    from draftcast.services.operations.plugins.installing import RESTART_ADVICE, install

    installed = install(packages, editable=editable, upgrade=upgrade)
    if not installed:
        click.echo("No new plugin came with that. `draftcast plugins list` shows those that there are.")
    for each in installed:
        if not each.error:
            click.echo(f"Installed the {each.kind} {each.name}, from {each.distribution} {each.release}.")
    if installed:
        click.echo(RESTART_ADVICE)
    if failures := [str(PluginError(each.name, each.error)) for each in installed if each.error]:
        raise click.ClickException("\n".join(["pip installed it, but it cannot be used.", *failures]))
