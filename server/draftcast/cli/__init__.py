"""The `draftcast` command."""

import click

from draftcast.cli.group import PackageGroup


@click.group(
    cls=PackageGroup,
    package="draftcast.cli.commands",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)
@click.version_option(package_name="draftcast")
def main() -> None:
    """Tells an author how well a draft will do with their own audience."""
