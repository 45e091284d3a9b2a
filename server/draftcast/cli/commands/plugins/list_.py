import click

from draftcast.cli.shell import application, json_option, print_json, print_table


@click.command()
@json_option
def command(as_json: bool) -> None:
    """List what the installed plugins offer, and their errors."""
    from draftcast.services.operations.plugins.states import plugin_states

    states = plugin_states(application())
    if as_json:
        print_json([{name: value for name, value in vars(each).items() if value is not None} for each in states])
    else:
        rows = ((it.name, it.kind, f"{it.distribution} {it.release}", it.error or it.failure) for it in states)
        print_table(("Name", "Kind", "Distribution", "Error"), rows)
