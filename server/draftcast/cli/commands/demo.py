import click

from draftcast.cli.shell import application, progress


@click.command()
@click.option("--time-zone", default="UTC", show_default=True, help="The clock that its posts keep to.")
def command(time_zone: str) -> None:
    """Add and train a demo account of made-up posts."""
    from draftcast.services.accounts.demo.account import SAMPLE_DRAFT, create_demo
    from draftcast.services.models.training import Training

    app = application()
    author = create_demo(app, time_zone=time_zone)
    with progress(str(author)) as report:
        Training(app, report=report).personal(author.id)
    click.echo(f"{author} is ready. It is a fictional aquarium: its posts and counts are made up. Try:")
    click.echo(f'  draftcast score --author {author} "{SAMPLE_DRAFT}"')
    click.echo(f"To remove it: draftcast authors delete {author}")
