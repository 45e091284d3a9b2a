import click

from draftcast.cli.shell import application
from draftcast.errors import UnavailableError


@click.command()
@click.option("--no-browser", is_flag=True, help="Print the sign-in link without opening it.")
def command(no_browser: bool) -> None:
    """Sign in to the dashboard of the server that is running."""
    from draftcast.cli.signing_in import sign_in
    from draftcast.services.operations.servers import running_server

    app = application()
    address = running_server(app.settings) or app.settings.public_url
    if address is None:
        raise UnavailableError(
            f"Draftcast is not running on {app.settings.home}. Start it with `draftcast serve`, "
            "or at every login with `draftcast autostart on`."
        )
    sign_in(app, address, open_browser=not no_browser)
