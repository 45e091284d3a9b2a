"""Run as a program: loads the saved family or learner on standard input, and writes its output."""

import os
import pkgutil
import sys
from io import BytesIO

import numpy as np

from draftcast.modelling.saving.packing import unpack
from draftcast.plugin import OfflineContext
from draftcast.testing.subjects import subject_of


def main(class_path: str) -> None:
    with os.fdopen(os.dup(1), "wb") as results:
        os.dup2(2, 1)  # whatever the plugin prints stays out of the results
        subject = subject_of(pkgutil.resolve_name(class_path), {})
        loaded = unpack(sys.stdin.buffer.read(), subject.plugins, OfflineContext())
        np.save(output := BytesIO(), subject.output(loaded))
        results.write(output.getvalue())


if __name__ == "__main__":
    main(sys.argv[1])
