from pathlib import Path

import click

from draftcast.cli.shell import application


@click.command()
@click.argument("name")
@click.option("--learner", "kind", flag_value="learner", help="Start a learner, not a feature family.")
@click.option("--editor", "kind", flag_value="editor", help="Start an editor, which proposes changes to drafts.")
def command(name: str, kind: str | None) -> None:
    """Write an installable plugin project to ./NAME."""
    from draftcast.services.operations.plugins.scaffold import write_project

    project = write_project(name, kind or "family", Path(), application().plugins)
    click.echo(
        f"Wrote {project.folder}. Put your idea in {project.code}, then:\n\n"
        f"  draftcast plugins install -e ./{name}\n"
        f"  draftcast plugins check {name}\n"
        f"  {project.trial}"
    )
