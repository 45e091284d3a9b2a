"""How many unfaithful rewrites the guard refuses, and how many faithful ones it keeps.

python benchmarks/rewrites/guard.py benchmarks/rewrites/held_out.toml [--untrained] [--show]

The guard uses the encoder of the author's model. So the drafts that are not in English go to an account trained on
them, with made-up counts, which gets the multilingual one. Exits 1 if it refuses under 90% or keeps under 80%.
"""

import argparse
import sys
import tempfile
import time
import tomllib
from datetime import UTC, datetime, timedelta
from pathlib import Path

from draftcast.plugin.languages import language_of
from draftcast.posts import Author, Draft, Post
from draftcast.services.accounts.naming import named_author
from draftcast.services.application import Application
from draftcast.services.models.training import Training
from draftcast.services.posts.importing import import_posts
from draftcast.services.writing.advising import Advisers
from draftcast.services.writing.rewriting import Rewriters
from draftcast.services.writing.scoring import Scorers
from draftcast.settings import Settings

TARGETS = {"unfaithful": 0.9, "faithful": 0.8}
AT_HOME, ABROAD = Author("x", "english"), Author("x", "abroad")


def in_english(text: str) -> bool:
    language = language_of(Draft(text), guess=True)
    return language is None or language.code == "en"


def train_abroad(app: Application, texts: list[str]) -> None:
    start = datetime(2020, 1, 1, tzinfo=UTC)
    posts = [
        Post(texts[at % len(texts)], ABROAD, start + timedelta(at), id=str(at), reposts=at % 7) for at in range(80)
    ]
    import_posts(app, posts)
    Training(app).personal(named_author(app, str(ABROAD)).id)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--show", action="store_true", help="print every mistake")
    parser.add_argument("--untrained", action="store_true", help="with the general model's encoder for every draft")
    args = parser.parse_args()
    cases = tomllib.loads(args.file.read_text(encoding="utf-8"))["case"]
    right: dict[str, list[bool]] = {label: [] for label in TARGETS}
    with tempfile.TemporaryDirectory() as home:
        app = Application(Settings(home=Path(home)))
        app.prepare()
        if not args.untrained and (texts := [case["draft"] for case in cases if not in_english(case["draft"])]):
            train_abroad(app, texts)
        rewriters, start = Rewriters(Advisers(Scorers(app))), time.process_time()
        for case in cases:
            draft = Draft(case["draft"], AT_HOME if in_english(case["draft"]) else ABROAD)
            for label in TARGETS:
                texts = case.get(label, [])
                ranking = rewriters.judge(draft, texts)
                refused = {each.text: each.why for each in ranking.rejected}
                for text in texts:
                    right[label].append((text in refused) == (label == "unfaithful"))
                    if args.show and not right[label][-1]:
                        print(f"{label}: {text!r}\n    {refused.get(text) or 'Kept for ' + repr(case['draft'])}")
        seconds = (time.process_time() - start) / sum(map(len, right.values()))
        app.close()
    for label, verb in (("unfaithful", "Refused"), ("faithful", "Kept")):
        print(f"{verb} {sum(right[label])} of {len(right[label])} {label} rewrites.")
    print(f"{1000 * seconds:.0f} ms of CPU for each, scoring included.")
    return int(any(sum(right[label]) < share * len(right[label]) for label, share in TARGETS.items()))


if __name__ == "__main__":
    sys.exit(main())
