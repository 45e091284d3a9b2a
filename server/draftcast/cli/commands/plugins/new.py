from pathlib import Path

import click

from draftcast.cli.shell import application


@click.command()
@click.argument("name")
@click.option("--learner", is_flag=True, help="Start a learner, not a feature family.")
def command(name: str, learner: bool) -> None:
    """Write an installable plugin project to ./NAME."""
    from draftcast.services.operations.plugins.scaffold import write_project

    project = write_project(name, "learner" if learner else "family", Path(), application().plugins)
    click.echo(
        f"Wrote {project.folder}. Put your idea in {project.code}, then:\n\n"
        f"  draftcast plugins install -e ./{name}\n"
        f"  draftcast plugins check {name}\n"
        f"  draftcast evaluate --with {name}"
    )
