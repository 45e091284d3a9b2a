import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from draftcast.cli.shell import application, json_option, print_json, progress
from draftcast.streams import Opener, reopener
from draftcast.terminal import printable


@click.command("import")
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, allow_dash=True, path_type=Path))
@click.option("--author", help="Whose posts these are, where the file does not say. Others' posts are left out.")
@click.option("--column", "columns", multiple=True, metavar="FIELD=HEADER", help="Name an unusual column.")
@click.option("--time-zone", help="For times that name none, and a new account's, like Europe/Paris.  [default: UTC]")
@click.option("--date-order", type=click.Choice(["day-first", "month-first"]), help="For dates like 01/02/2024.")
@json_option
def command(files: tuple[Path, ...], columns: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Import posts from archives, analytics exports, spreadsheets or JSON.

    FILES may be ZIPs or folders, or - for standard input. Importing a post again updates it.
    """
    from draftcast.services.posts.importing import ImportOptions, column_mapping, import_files

    with ExitStack() as copies, progress() as report:
        named = [("standard input" if str(file) == "-" else str(file), _rereadable(file, copies)) for file in files]
        chosen = ImportOptions(columns=column_mapping(columns), **options)
        result = import_files(application(), named, chosen, report=report)
    if as_json:
        print_json(result)
    else:
        click.echo(printable("\n".join(result.lines())))


def _rereadable(file: Path, copies: ExitStack) -> Path | Opener:
    """Readers go through a file more than once, which a pipe does not allow."""
    if str(file) != "-" and (file.is_file() or file.is_dir()):
        return file
    copy = copies.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    with click.open_file(str(file), "rb") as pipe:
        shutil.copyfileobj(pipe, copy)
    return reopener(copy)
