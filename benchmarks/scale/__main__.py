"""Measure how Draftcast's costs grow, through its commands and its server on loopback.

    python -m benchmarks.scale DATA_FOLDER [PART...]

DATA_FOLDER holds authors/ and network/finance.jsonl. Every ratio compares two measurements of one run, and the exit
status is 1 if any misses its target. Needs Linux, Redis, the development dependencies and an otherwise idle machine.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.scale import interfaces, serving, training
from benchmarks.scale.bench import Bench

PARTS = {
    "retraining": training.retraining,
    "history": training.long_history,
    "network": training.network,
    "workers": training.two_workers,
    "authors": serving.many_authors,
    "yielding": serving.while_training,
    "interfaces": interfaces.every_interface,
    "soak": serving.soak,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; by default all")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    missed = 0
    for name in arguments.parts or PARTS:
        print(f"\n{name}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            PARTS[name](bench := Bench(arguments.data, Path(folder)))
            missed += bench.missed
    sys.exit(bool(missed))


main()
