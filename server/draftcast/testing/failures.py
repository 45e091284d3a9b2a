"""How a check reports what it found."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from draftcast.errors import PluginError, UnusableModelError
from draftcast.modelling.saving.models import SAME_PROCESS
from draftcast.plugin import Array


class FlawError(Exception):
    """What is wrong, as a sentence. The check adds how to mend it."""


def alike(ones: Array, others: Array) -> bool:
    """To within rounding: the tolerance by which training judges a saved model."""
    return ones.shape == others.shape and np.allclose(ones, others, atol=SAME_PROCESS)


def expect_alike(ones: Array, others: Array, cases: Sequence[str], when: str) -> None:
    for case, one, other in zip(cases, ones, others, strict=False):
        if not alike(one, other):
            raise FlawError(f"It gave other values {when}, for {case}.")


@contextmanager
def noting(situation: str = "") -> Iterator[None]:
    """Turn what the host would refuse into a flaw."""
    try:
        yield
    except (PluginError, UnusableModelError) as error:
        blamed = error.__cause__ if isinstance(error, UnusableModelError) else error
        if not isinstance(blamed, PluginError):
            raise
        subject = f"{situation}, it" if situation else "It"
        notes = "".join(getattr(blamed, "__notes__", ()))
        raise FlawError(f"{subject} {blamed.problem.rstrip('.')}{notes}.") from blamed.__cause__
