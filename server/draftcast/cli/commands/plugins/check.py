import textwrap
from pathlib import Path
from typing import TYPE_CHECKING

import click

from draftcast.errors import PluginError

if TYPE_CHECKING:
    from draftcast.testing import Check


@click.command()
@click.argument("name")
def command(name: str) -> None:
    """Run the conformance checks on an installed plugin.

    NAME is one that `plugins list` shows, or an entry point's or a distribution's to check all that it offers.
    """
    from draftcast.modelling.hosting.registry import Plugins
    from draftcast.modelling.training.recipes import Recipe
    from draftcast.testing.checks import conformance_checks, recipe_checks

    plugins = Plugins.discover()  # a plugin that is turned off can still be checked
    try:
        named = plugins.named(name)
    except PluginError:
        if not Path(name, "pyproject.toml").is_file():
            raise
        raise click.ClickException(
            f"'{name}' is a project's folder, not an installed plugin. "
            f"Run `draftcast plugins install -e {name}`, and check the name that it prints."
        ) from None
    failures = []
    for each in named:
        if each.offer is None:
            failures.append(f"{PluginError(each.name, str(each.error))} (in {each.distribution}).")
            continue
        click.echo(f"The {each.kind} {each.name}, from {each.distribution} {each.release}")
        checks = (
            recipe_checks(each.offer, plugins) if isinstance(each.offer, Recipe) else conformance_checks(each.offer)
        )
        if failed := _run(checks):
            failures.append(f"Plugin '{each.name}' failed {', '.join(failed)}.")
    if failures:
        raise click.ClickException("\n".join(failures))
    click.echo("Every check passed.")


def _run(checks: list["Check"]) -> list[str]:
    """The names of those that failed."""
    from draftcast.testing import ConformanceError

    failed = []
    for check in checks:
        try:
            check()
        except ConformanceError as error:
            failed.append(check.name)
            click.echo(f"  {click.style('FAILED', fg='red')}  {check.name}")
            for line in str(error).splitlines():
                click.echo(textwrap.fill(line, 110, initial_indent=" " * 10, subsequent_indent=" " * 10))
            if check is checks[0]:
                click.echo("  The other checks need this one to pass.")
                break
        else:
            click.echo(f"  {click.style('passed', fg='green')}  {check.name}")
    return failed
