import click

from draftcast.cli.group import ADMINS
from draftcast.cli.shell import application, json_option, print_json, print_table, progress

audience = ADMINS


@click.command()
@json_option
def command(as_json: bool) -> None:
    """Check the database, disk, workers, plugins and models."""
    from draftcast.services.operations.doctor import examine

    with progress() as report:
        findings = examine(application(), report)
    if as_json:
        print_json(findings)
    else:
        print_table(("Status", "Subject", "Finding"), ((it.status, it.subject, it.message) for it in findings))
    if failed := dict.fromkeys(each.subject for each in findings if each.status == "failed"):
        raise click.ClickException(f"In need of mending: {', '.join(failed)}.")
