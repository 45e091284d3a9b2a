import click

from draftcast.cli.group import ADMINS
from draftcast.cli.shell import application, progress

audience = ADMINS


@click.command()
@click.option("--rewrites", is_flag=True, help="Also the model that checks rewrites, even with no language model set.")
def command(rewrites: bool) -> None:
    """Download the encoders that the accounts need now, rather than on first use."""
    from draftcast.plugin import OfflineContext
    from draftcast.pretrained.hub import forget_silence
    from draftcast.services.models.downloads import download_all
    from draftcast.services.writing.checker import download_checker

    app = application()
    forget_silence(OfflineContext().downloads)
    with progress() as report:
        missing = download_all(app, report)
        if rewrites or app.settings.rewriter_url:
            download_checker(app.settings, report)
    if missing:
        raise click.ClickException(" ".join(f"Scores go without '{family}'. {why}" for family, why in missing.items()))
    click.echo("Everything that scoring needs is on this machine.")
