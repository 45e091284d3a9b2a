from pathlib import Path

import click

from draftcast.cli.group import PLUGIN_AUTHORS
from draftcast.cli.reports import html_option, posts_option, present
from draftcast.cli.shell import application, json_option, progress

audience = PLUGIN_AUTHORS


@click.command()
@click.argument("names", nargs=-1, metavar="[AUTHOR]...")
@click.option("--recipe", "recipes", multiple=True, metavar="NAME_OR_FILE", help="The first is the baseline.")
@click.option("--with", "added", multiple=True, metavar="NAME", help="Try the baseline with a family or learner.")
@click.option("--without", "removed", multiple=True, metavar="NAME", help="Try the baseline without one.")
@click.option("--network", is_flag=True, help="Judge the response model, not each author's own.")
@posts_option
@json_option
@html_option
def command(
    names: tuple[str, ...],
    recipes: tuple[str, ...],
    added: tuple[str, ...],
    removed: tuple[str, ...],
    network: bool,
    most: int,
    as_json: bool,
    html: Path | None,
) -> None:
    """Compare recipes, families and learners on later posts.

    Uses every author unless some are named, and changes no model. --recipe, --with and --without may be repeated.
    """
    from draftcast.modelling.evaluation.sections import evaluation_sections
    from draftcast.services.models.evaluating import Comparison, evaluate

    with progress() as report:
        evaluation = evaluate(application(), Comparison(recipes, added, removed, network), names, most, report)
    present("Draftcast evaluation", evaluation, evaluation_sections(evaluation), as_json, html)
