from functools import partial

import click

from draftcast.cli.shell import say


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), help="By default 8765; 0 picks a free one.")
@click.option("--no-browser", is_flag=True, help="Print the sign-in link without opening it.")
def command(port: int | None, no_browser: bool) -> None:
    """Run the web server, the job runner and the schedule."""
    from draftcast.cli.signing_in import sign_in
    from draftcast.cli.supervisor import lasting_application, serve, stop_signal
    from draftcast.services.operations.servers import running_server
    from draftcast.settings import DEFAULT_PORT

    app = lasting_application()
    enter = partial(sign_in, app, open_browser=not no_browser)
    if address := running_server(app.settings, port):
        say("Draftcast is already running on this data folder.")
        enter(address)
    else:
        serve(app, DEFAULT_PORT if port is None else port, stop_signal(), partial(enter, wait=False))
