"""How many unfaithful rewrites the guard refuses, and how many faithful ones it keeps.

Exits 1 if it refuses under 90% or keeps under 80%.
"""

import time
import tomllib
from pathlib import Path

from benchmarks.support.in_process import new_application
from benchmarks.support.running import new_parser, run
from draftcast.posts import Author, Draft
from draftcast.services.writing.advising import Advisers
from draftcast.services.writing.checker import download_checker
from draftcast.services.writing.rewriting import Rewriters
from draftcast.services.writing.scoring import Scorers

TARGETS = {"unfaithful": 0.9, "faithful": 0.8}


def main() -> int:
    parser = new_parser(__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=Path(__file__).with_name("held_out.toml"))
    parser.add_argument("--show", action="store_true", help="print every mistake")
    args = parser.parse_args()
    cases = tomllib.loads(args.file.read_text(encoding="utf-8"))["case"]
    right: dict[str, list[bool]] = {label: [] for label in TARGETS}
    with new_application() as app:
        download_checker(app.settings)
        rewriters, start = Rewriters(Advisers(Scorers(app))), time.process_time()
        for case in cases:
            draft = Draft(case["draft"], Author("x", "ada"))
            for label in TARGETS:
                texts = case.get(label, [])
                ranking = rewriters.judge(draft, texts)
                refused = {each.text: each.why for each in ranking.rejected}
                for text in texts:
                    right[label].append((text in refused) == (label == "unfaithful"))
                    if args.show and not right[label][-1]:
                        print(f"{label}: {text!r}\n    {refused.get(text) or 'Kept for ' + repr(case['draft'])}")
        seconds = (time.process_time() - start) / sum(map(len, right.values()))
    for label, verb in (("unfaithful", "Refused"), ("faithful", "Kept")):
        print(f"{verb} {sum(right[label])} of {len(right[label])} {label} rewrites.")
    print(f"{1000 * seconds:.0f} ms of CPU for each, scoring included.")
    return int(any(sum(right[label]) < share * len(right[label]) for label, share in TARGETS.items()))


if __name__ == "__main__":
    run(main)
