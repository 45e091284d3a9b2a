"""A group of commands, found by listing a package."""

import importlib
from types import ModuleType
from typing import Any

import click

from draftcast.disk import lack_of_room
from draftcast.errors import DraftcastError, for_a_terminal
from draftcast.services.discovery import module_names
from draftcast.terminal import accept_any_text, printable

# The headings in --help. A command's module names one as `audience`, unless it is for authors.
AUDIENCES = AUTHORS, ADMINS, PLUGIN_AUTHORS = "For authors", "For admins", "For plugin authors and researchers"
LONGEST_SUMMARY = 200  # characters; click would cut each to one line


class PackageGroup(click.Group):
    """Imports only the command that is run, and turns an expected failure into one message."""

    def __init__(self, package: str, **options: Any) -> None:
        super().__init__(**options)
        self.package = package

    def _modules(self) -> dict[str, str]:
        return {name.rstrip("_").replace("_", "-"): name for name in module_names(self.package)}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._modules())

    def _module(self, name: str) -> ModuleType:
        return importlib.import_module(f"{self.package}.{self._modules()[name]}")

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self._module(cmd_name).command if cmd_name in self._modules() else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows: dict[str, list[tuple[str, str]]] = {audience: [] for audience in AUDIENCES}
        names = self.list_commands(ctx)
        for name, module in zip(names, map(self._module, names), strict=True):
            if not module.command.hidden:
                row = name.ljust(max(map(len, names))), module.command.get_short_help_str(LONGEST_SUMMARY)
                rows[getattr(module, "audience", AUTHORS)].append(row)
        sections = {audience: own for audience, own in rows.items() if own}
        for audience, own in sections.items():
            with formatter.section(audience if len(sections) > 1 else "Commands"):
                formatter.write_dl(own)

    def main(self, *arguments: Any, **options: Any) -> Any:
        accept_any_text()
        return super().main(*arguments, **options)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly
        except (DraftcastError, OSError) as error:
            raise click.ClickException(printable(lack_of_room(error) or for_a_terminal(error))) from error
