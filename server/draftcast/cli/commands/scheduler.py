import click

from draftcast.cli.group import ADMINS

audience = ADMINS


@click.command()
def command() -> None:
    """Recover lost jobs, and queue syncs and retraining when they are due."""
    from draftcast.cli.supervisor import lasting_application, stop_signal
    from draftcast.jobs.scheduler import run_scheduler

    run_scheduler(lasting_application(), stop_signal())
