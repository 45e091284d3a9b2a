import click


@click.command()
def command() -> None:
    """Run jobs: as an RQ worker where Redis is set, else straight from the database."""
    from draftcast.cli.supervisor import lasting_application
    from draftcast.jobs.workers import work

    work(lasting_application())
