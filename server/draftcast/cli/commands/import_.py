import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import click

from draftcast.cli.shell import application, json_option, print_json, progress


@click.command("import")
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, allow_dash=True, path_type=Path))
@click.option("--author", help="Whose posts these are, where the file does not say. Others' posts are left out.")
@click.option("--column", "columns", multiple=True, metavar="FIELD=HEADER", help="Name an unusual column.")
@click.option("--time-zone", help="For times that name no zone, such as Europe/Paris.  [default: UTC]")
@click.option("--date-order", type=click.Choice(["day-first", "month-first"]), help="For dates like 01/02/2024.")
@json_option
def command(files: tuple[Path, ...], columns: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Import posts from archives, analytics exports, spreadsheets or JSON.

    FILES may be ZIPs or folders, or - for standard input. Importing a post again updates it.
    """

    from draftcast.services.posts.importing import ImportOptions, column_mapping, import_files

    with tempfile.TemporaryDirectory() as folder, progress() as report:
        named = [(str(file), file) for file in files]
        for place, (name, file) in enumerate(named):
            if name == "-" or not (file.is_file() or file.is_dir()):  # readers go through a file more than once
                named[place] = ("standard input" if name == "-" else name, Path(folder, str(place)))
                with named[place][1].open("wb") as copy:
                    shutil.copyfileobj(sys.stdin.buffer if name == "-" else file.open("rb"), copy)
        chosen = ImportOptions(columns=column_mapping(columns), **options)
        result = import_files(application(), named, chosen, report=report)
    if as_json:
        print_json(result)
    else:
        click.echo("\n".join(result.lines()))
