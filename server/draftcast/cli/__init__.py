"""The `draftcast` command."""

import importlib
from typing import Any

import click

from draftcast.errors import DraftcastError
from draftcast.services.discovery import module_names

COMMANDS = "draftcast.cli.commands"


class _Commands(click.Group):
    """Imports only the command that is run, and turns an expected failure into one message."""

    def _modules(self) -> dict[str, str]:
        return {name.rstrip("_").replace("_", "-"): name for name in module_names(COMMANDS)}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = self._modules().get(cmd_name)
        return importlib.import_module(f"{COMMANDS}.{module}").command if module else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly
        except (DraftcastError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120})
@click.version_option(package_name="draftcast")
def main() -> None:
    """Tells an author how well a draft will do with their own audience."""
