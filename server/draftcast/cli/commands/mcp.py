import os

import click

from draftcast.cli.shell import application


@click.command()
@click.option(
    "--server", metavar="URL", help="A team's server, in place of this machine's data. Needs DRAFTCAST_TOKEN."
)
def command(server: str | None) -> None:
    """Serve an assistant's tools over MCP, on standard input and output. They change nothing."""
    token = os.environ.get("DRAFTCAST_TOKEN", "").strip()
    if bool(server) != bool(token):  # a token without its server would get every account on this machine
        raise click.UsageError("For a team's server, give both --server and a token in DRAFTCAST_TOKEN.")

    from draftcast.cli.assistant.tools import build_server

    if server:
        from draftcast.cli.assistant.remote import Remote

        build_server(Remote(server, token)).run()
    else:
        from draftcast.cli.assistant.local import Local

        build_server(Local(application())).run()
