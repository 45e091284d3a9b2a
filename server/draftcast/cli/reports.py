"""The options and the output that `evaluate` and `reproduce` share."""

import textwrap
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from draftcast.cli.shell import print_json, print_table, say

if TYPE_CHECKING:
    from draftcast.modelling.evaluation.sections import Section

NOTE_WIDTH = 110


def _in_a_folder(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """Checked first, so that a long run is not lost to a slip."""
    if path and not path.parent.is_dir():
        raise click.BadParameter(f"the folder {path.parent} does not exist.")
    return path


html_option = click.option(
    "--html",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    callback=_in_a_folder,
    help="Also write a report with plots to this file.",
)
posts_option = click.option(
    "--posts",
    "most",
    type=click.IntRange(min=80),
    default=1600,
    show_default=True,
    help="How many of each author's latest posts to use for their own model.",
)


def present(title: str, result: object, sections: Iterable["Section"], as_json: bool, html: Path | None) -> None:
    sections = list(sections)
    if as_json:
        print_json(result)
    else:
        _print(sections)
    if html:
        from draftcast.modelling.evaluation.report import render_report

        html.write_text(render_report(title, sections), encoding="utf-8")
        say(f"Wrote {html}.")


def _print(sections: list["Section"]) -> None:
    from draftcast.modelling.evaluation.sections import Table

    for section in sections:
        if isinstance(section, str):
            click.echo(textwrap.fill(section, NOTE_WIDTH) + "\n")
        elif isinstance(section, Table) and not section.detail:
            click.secho(section.title, bold=True)
            print_table(section.header, section.rows)
            click.echo(textwrap.fill(section.note, NOTE_WIDTH) + "\n" if section.note else "")
