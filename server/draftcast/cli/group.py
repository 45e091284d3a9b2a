"""A group of commands, found by listing a package."""

import importlib
from typing import Any

import click

from draftcast.disk import lack_of_room
from draftcast.errors import DraftcastError
from draftcast.services.discovery import module_names
from draftcast.terminal import printable


class PackageGroup(click.Group):
    """Imports only the command that is run, and turns an expected failure into one message."""

    def __init__(self, package: str, **options: Any) -> None:
        super().__init__(**options)
        self.package = package

    def _modules(self) -> dict[str, str]:
        return {name.rstrip("_").replace("_", "-"): name for name in module_names(self.package)}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = self._modules().get(cmd_name)
        return importlib.import_module(f"{self.package}.{module}").command if module else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly
        except (DraftcastError, OSError) as error:
            raise click.ClickException(printable(lack_of_room(error) or str(error))) from error
