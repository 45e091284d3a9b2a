from pathlib import Path

import click

from draftcast.cli.group import PLUGIN_AUTHORS
from draftcast.cli.reports import html_option, posts_option, present
from draftcast.cli.shell import application, json_option, progress

audience = PLUGIN_AUTHORS


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--pages", is_flag=True, help="Fetch the linked pages, to measure the rows that use them.")
@posts_option
@json_option
@html_option
def command(folder: Path, pages: bool, most: int, as_json: bool, html: Path | None) -> None:
    """Repeat the two papers' comparisons on a folder of posts.

    Reads the native .jsonl files in FOLDER, or in FOLDER/authors, and imports nothing. Each file in FOLDER/network
    is a sample for judging responses; without any, the authors' posts serve.
    """
    from draftcast.modelling.evaluation.sections import reproduction_sections
    from draftcast.services.models.reproducing import reproduce

    with progress() as report:
        reproduction = reproduce(application(), folder, most, pages=pages, report=report)
    present("The papers' comparisons, repeated", reproduction, reproduction_sections(reproduction), as_json, html)
