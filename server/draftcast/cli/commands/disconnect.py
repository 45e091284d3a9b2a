import click

from draftcast.cli.shell import application


@click.command("disconnect")
@click.argument("author")
def command(author: str) -> None:
    """Stop syncing an account and forget its token. Its posts stay."""
    from draftcast.services.accounts.naming import named_author
    from draftcast.services.posts.connecting import disconnect

    app = application()
    stored = named_author(app, author)
    disconnect(app, stored)
    click.echo(f"{stored} is no longer synced.")
