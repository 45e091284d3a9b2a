import click

from draftcast.cli.group import ADMINS
from draftcast.cli.shell import application

audience = ADMINS


@click.command()
@click.option("--every", type=int, metavar="HOURS", help="Retrain the stale models this often.")
@click.option("--off", is_flag=True, help="Stop retraining on a schedule.")
def command(every: int | None, off: bool) -> None:
    """Show or set how often stale models are retrained."""
    if off and every is not None:
        raise click.UsageError("Give either --every or --off.")
    from draftcast.services.models.schedule import get_schedule, set_schedule

    schedule = set_schedule(application(), every) if off or every is not None else get_schedule(application())
    if schedule.next_at is None:
        click.echo("Scheduled retraining is off.")
    else:
        next_at = schedule.next_at.astimezone()
        click.echo(f"Stale models are retrained every {schedule.every_hours} h, next at {next_at:%Y-%m-%d %H:%M}.")
