"""How costs grow with posts, authors and time, and what every command, route and page takes.

The texts and counts are real, under made-up names and dates. Every ratio compares two measurements of one run. Needs
Linux, Redis, Chromium, the development dependencies, 15 GB of disk and an otherwise idle machine.
"""

import tempfile
from pathlib import Path

from benchmarks.scale import interfaces, serving, training
from benchmarks.scale.bench import TEXTS, Bench
from benchmarks.support.product import timed
from benchmarks.support.running import new_parser, positive, run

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


def main() -> int:
    parser = new_parser(__doc__)
    parser.add_argument("timelines", type=Path, help=f"a file or folder with {TEXTS:,} different original posts")
    parser.add_argument("network", type=Path, help="a file of many authors' posts; the targets are for about 40,000")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument("--soak-minutes", type=positive, default=10)
    given = parser.parse_args()
    if unknown := set(given.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(given.timelines, given.network, Path(folder), given.soak_minutes)
        for name in given.parts or PARTS:
            print(f"\n{name}", flush=True)
            print(f"  (this part took {timed(PARTS[name], bench):.0f} s)")
    return bench.missed


if __name__ == "__main__":
    run(main)
