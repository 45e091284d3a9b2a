import sys

import click

from draftcast.cli.shell import application


@click.command("export")
@click.option("--author", help="Only this author's posts.")
def command(author: str | None) -> None:
    """Print the stored posts as JSON Lines, which `import` reads back."""

    from draftcast.services.accounts.naming import named_author
    from draftcast.services.posts.importing import export_lines

    app = application()
    lines = export_lines(app, named_author(app, author) if author else None)
    sys.stdout.buffer.writelines(line.encode() for line in lines)  # UTF-8, whatever the terminal's encoding
