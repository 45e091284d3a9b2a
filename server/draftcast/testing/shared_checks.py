"""The checks that families and learners both must pass."""

import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from time import perf_counter
from typing import Any

import numpy as np

from draftcast.errors import PluginError
from draftcast.modelling.saving.packing import pack, unpack
from draftcast.plugin import OfflineContext
from draftcast.testing.failures import FlawError, expect_alike, noting
from draftcast.testing.samples import ORDINARY, VERY_LONG
from draftcast.testing.subjects import Subject

MOST_SECONDS, MOST_SECONDS_IF_VERY_LONG = 0.05, 1.0  # for one draft


def deterministic(subject: Subject[Any]) -> None:
    fitted = subject.fitted()
    first = subject.output(fitted)
    expect_alike(first, subject.output(fitted), subject.cases, "when asked again")
    expect_alike(first, subject.output(subject.fitted()), subject.cases, "when fitted again on the same posts")


def alone_or_in_batch(subject: Subject[Any]) -> None:
    fitted = subject.fitted()
    together = subject.output(fitted)
    for case in range(ORDINARY):
        expect_alike(together[case:], subject.output(fitted, [case]), subject.cases[case:], "alone than in a batch")


def odd_drafts(subject: Subject[Any]) -> None:
    fitted = subject.fitted()
    width = subject.output(fitted).shape[1]
    for case in range(ORDINARY, len(subject.cases)):
        with noting(f"On {subject.cases[case]}"):
            found = subject.output(fitted, [case]).shape[1]
        if found != width:
            raise FlawError(f"On {subject.cases[case]}, it gave {found} columns instead of {width}.")


def thin_history(subject: Subject[Any]) -> None:
    for history, trial in subject.thin_trials():
        with noting(f"Fitted on {history}"):
            trial()


def saves_and_loads(subject: Subject[Any]) -> None:
    fitted = subject.fitted()
    expected = subject.output(fitted)
    loaded = unpack(pack(fitted, subject.plugins), subject.plugins, OfflineContext())
    with noting("Once saved and loaded"):
        expect_alike(expected, subject.output(loaded), subject.cases, "once saved and loaded")


def another_process(subject: Subject[Any]) -> None:
    """Models are trained in one process and used in others."""
    module, name = subject.component.__module__, subject.component.__qualname__
    if module == "__main__" or "<locals>" in name:
        raise FlawError("Another process cannot import it. Define it at the top level of a module.")
    fitted = subject.fitted()
    expected = subject.output(fitted)
    other_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    child = subprocess.run(
        [sys.executable, "-m", "draftcast.testing.reloading", f"{module}:{name}"],
        input=pack(fitted, subject.plugins),
        capture_output=True,
        env=os.environ | {"PYTHONHASHSEED": other_seed, "PYTHONPATH": os.pathsep.join(sys.path)},
    )
    if child.returncode:
        last_line = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise FlawError(f"Loaded in another process, it failed. {last_line}")
    expect_alike(expected, np.load(BytesIO(child.stdout)), subject.cases, "in another process")


def speed(subject: Subject[Any]) -> None:
    """By the quickest of several drafts, so that neither a busy machine nor a slow first call counts."""
    fitted = subject.fitted()
    trials = [("one draft", list(range(ORDINARY)), MOST_SECONDS)]
    if VERY_LONG in subject.cases:
        trials.append((VERY_LONG, [subject.cases.index(VERY_LONG)] * 2, MOST_SECONDS_IF_VERY_LONG))
    for what, cases, limit in trials:
        taken = []
        for case in cases:
            taken.append(_seconds(subject.work(fitted, [case])))
            if taken[-1] <= limit:
                break
        else:
            raise FlawError(f"It took {min(taken) * 1000:,.0f} ms for {what}; the limit is {limit * 1000:,.0f} ms.")


def _seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    with suppress(PluginError):  # another check reports it
        work()
    return perf_counter() - start
