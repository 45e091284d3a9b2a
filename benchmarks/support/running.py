"""A benchmark as a program: its arguments, its figures and its exit status."""

import argparse
import json
import math
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean
from typing import NoReturn

from draftcast.errors import DraftcastError


class BenchmarkError(DraftcastError):
    """Nothing can be measured, and the message says why."""


def new_parser(description: str) -> argparse.ArgumentParser:
    name = sys.modules["__main__"].__spec__.name.removesuffix(".__main__")
    return argparse.ArgumentParser(
        f"python -m {name}", description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def run(main: Callable[[], int | None]) -> NoReturn:
    """`main` may return how many targets it missed."""
    try:
        sys.exit(1 if main() else 0)
    except (DraftcastError, FileNotFoundError) as error:
        sys.exit(str(error))


def known_mean(values: Iterable[float]) -> float:
    """NaN stands for a figure that had too few cases."""
    known = [value for value in values if not math.isnan(value)]
    return fmean(known) if known else math.nan


def print_figures(figures: Mapping[str, float]) -> None:
    """As one line of JSON, with null for a figure that had too few cases."""
    print(json.dumps({name: None if math.isnan(it) else round(float(it), 4) for name, it in figures.items()}))


@dataclass
class Targets:
    """Prints each figure beside its target, and counts the misses."""

    missed: int = 0

    def report(
        self, what: str, value: float, detail: str = "", *, most: float | None = None, least: float | None = None
    ) -> None:
        missed = (most is not None and value > most) or (least is not None and value < least)
        self.missed += missed
        target = f"at most {most:g}" if most is not None else f"at least {least:g}" if least is not None else ""
        print(f"  {what:58}{value:9.2f}  {target:14}{'MISSED' if missed else '':8}{detail}", flush=True)

    def ratio(self, what: str, one: float, other: float, unit: str, **target: float | None) -> None:
        self.report(what, one / other, f"{one:.2f} / {other:.2f} {unit}", **target)
