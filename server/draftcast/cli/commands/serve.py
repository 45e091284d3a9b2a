import click


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), help="By default 8765; 0 picks a free one.")
@click.option("--no-browser", is_flag=True, help="Print the sign-in link without opening it.")
def command(port: int | None, no_browser: bool) -> None:
    """Run the web server, the job runner and the schedule."""
    from draftcast.cli.supervisor import serve

    serve(port, open_browser=not no_browser)
