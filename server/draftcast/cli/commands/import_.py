from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from draftcast.cli.shell import application, json_option, print_json, progress

if TYPE_CHECKING:
    from draftcast.services.importing import ImportReport

LISTED_AUTHORS = 10


def _mapping(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in pair for pair in pairs):
        raise click.BadParameter('write FIELD=HEADER, as in --column "text=Post copy".')
    return {field.strip().lower(): header for field, header in (pair.split("=", 1) for pair in pairs)}


@click.command("import")
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, allow_dash=True, path_type=Path))
@click.option("--author", help="Whose posts these are, where the file does not say. Others' posts are left out.")
@click.option("--column", "columns", multiple=True, metavar="FIELD=HEADER", callback=_mapping, help="Map a column.")
@click.option("--time-zone", help="For times that name no zone, such as Europe/Paris.  [default: UTC]")
@click.option("--date-order", type=click.Choice(["day-first", "month-first"]), help="For dates like 01/02/2024.")
@json_option
def command(files: tuple[Path, ...], as_json: bool, **options: Any) -> None:
    """Import posts from archives, analytics exports, spreadsheets or JSON.

    FILES may be ZIPs or folders, or - for standard input. Importing a post again updates it.
    """
    import shutil
    import sys
    import tempfile

    from draftcast.services.importing import ImportOptions, import_files

    with tempfile.TemporaryDirectory() as folder, progress() as report:
        named = [(str(file), file) for file in files]
        for place, (name, file) in enumerate(named):
            if name == "-" or not (file.is_file() or file.is_dir()):  # readers go through a file more than once
                named[place] = ("standard input" if name == "-" else name, Path(folder, str(place)))
                with named[place][1].open("wb") as copy:
                    shutil.copyfileobj(sys.stdin.buffer if name == "-" else file.open("rb"), copy)
        result = import_files(application(), named, ImportOptions(**options), report=report)
    if as_json:
        print_json(result)
    else:
        click.echo("\n".join(_lines(result)))


def _lines(result: "ImportReport") -> Iterator[str]:
    many = len(result.authors) > LISTED_AUTHORS
    groups = {f"{len(result.authors):,} authors": result.authors} if many else {a.author: [a] for a in result.authors}
    for name, authors in groups.items():
        totals = {what: sum(getattr(a, what) for a in authors) for what in ("added", "updated", "unchanged", "removed")}
        shown = (f"{count:,} {what}" for what, count in totals.items() if count or what != "removed")
        yield f"{name}: {', '.join(shown)}."
    if result.reposts:
        yield f"Reposts, kept without counts: {result.reposts:,}."
    yield from (f"Left out ({reason}): {count:,}." for reason, count in result.left_out.items())
    yield from (f"Note: {note}" for note in result.notes)
