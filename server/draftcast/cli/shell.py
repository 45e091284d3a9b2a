"""What commands share: the application, a progress display, and ways to print."""

import json
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING, Any

import click

from draftcast.terminal import printable

if TYPE_CHECKING:
    from draftcast.services.application import Application, Report

PLAIN_PROGRESS_SECONDS = 5  # between lines, where standard error is not a terminal

ROW_NUMBER = click.IntRange(1, 2**31 - 1)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def application() -> "Application":
    from draftcast.services.application import Application

    app = Application()
    click.get_current_context().call_on_close(app.close)
    return app


def say(message: str) -> None:
    """For the person, not for a pipe."""
    click.echo(printable(message), err=True)


@contextmanager
def progress(subject: str = "") -> Iterator["Report"]:
    """A bar on a terminal; elsewhere, a line now and then."""
    prefix = f"{subject}: " if subject else ""
    with _bar() if sys.stderr.isatty() else nullcontext(_Lines()) as show:
        yield lambda activity, done, total: show(prefix + activity, done, total)


@contextmanager
def _bar() -> Iterator["Report"]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TaskProgressColumn, TextColumn

    columns = SpinnerColumn(), TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as display:
        task = display.add_task("Starting", total=None)

        def show(activity: str, done: int, total: int) -> None:
            display.tasks[0].total = total or None  # `update` cannot make a total unknown again
            display.update(task, description=activity, completed=done)

        yield show


class _Lines:
    def __init__(self) -> None:
        self.last = time.monotonic()

    def __call__(self, activity: str, done: int, total: int) -> None:
        if time.monotonic() - self.last >= PLAIN_PROGRESS_SECONDS:
            self.last = time.monotonic()
            say(f"{activity}: {done:,} of {total:,}" if total else activity)


def print_json(value: Any) -> None:
    """Dataclasses and times included."""
    from pydantic_core import to_jsonable_python

    click.echo(json.dumps(to_jsonable_python(value), indent=2))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Columns padded with spaces and never wrapped, so that each row can be found with grep."""
    lines = [list(header), *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        click.echo("  ".join(map(str.ljust, line, widths)).rstrip())


def _cell(value: object) -> str:
    if hasattr(value, "astimezone"):
        return f"{value.astimezone():%Y-%m-%d %H:%M}"
    return "" if value is None else printable(" ".join(str(value).split()))
