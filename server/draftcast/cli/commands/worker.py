import click

from draftcast.cli.group import ADMINS

audience = ADMINS


@click.command()
@click.option(
    "--queue",
    "queues",
    multiple=True,
    type=click.Choice(["urgent", "normal", "bulk"], case_sensitive=False),
    help="Take jobs only from this queue. May be repeated.",
)
def command(queues: tuple[str, ...]) -> None:
    """Run jobs: as an RQ worker where Redis is set, else straight from the database."""
    from draftcast.cli.supervisor import lasting_application
    from draftcast.jobs.workers import work
    from draftcast.store.jobs import Priority

    work(lasting_application(), [Priority[name.upper()] for name in queues] or list(Priority))
