"""What a real language model writes for real drafts, and what the guard makes of it. The output is there to be read.

DRAFTCAST_REWRITER_URL=... DRAFTCAST_REWRITER_MODEL=... python -m benchmarks.rewrites.live POSTS.jsonl... [--drafts N]

Each file is one author's. The drafts are their latest posts of 10 to 22 words, which their model has not seen.
"""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

from benchmarks.advice import later_drafts

from draftcast.cli.rewrites import in_words
from draftcast.errors import UnavailableError
from draftcast.services.application import Application
from draftcast.services.writing.advising import Advisers
from draftcast.services.writing.checker import download_checker
from draftcast.services.writing.rewriting import Rewriters
from draftcast.services.writing.scoring import Scorers
from draftcast.settings import Settings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--drafts", type=int, default=4, help="from each file")
    args = parser.parse_args()
    rankings = []
    with tempfile.TemporaryDirectory() as home:
        app = Application(replace(Settings.from_environment(), home=Path(home), database_url=None, redis_url=None))
        app.prepare()
        download_checker(app.settings)
        rewriters = Rewriters(Advisers(Scorers(app)))
        for path in args.files:
            drafts = [draft for draft in later_drafts(app, path, "default") if 10 <= len(draft.words) <= 22]
            for draft in drafts[-args.drafts :]:
                print(f"\n===== {draft.text!r}")
                try:
                    rankings.append(rewriters.rewrite(draft))
                    print(in_words(rankings[-1]), flush=True)
                except UnavailableError as error:
                    print(error)
        app.close()
    kept, refused = (sum(len(getattr(each, name)) for each in rankings) for name in ("rewrites", "rejected"))
    gains = [each.rewrites[0].gain for each in rankings if each.rewrites]
    print(f"\nKept {kept} and refused {refused}. Of {len(rankings)} drafts, {len(gains)} got a rewrite.")
    print(f"{sum(gain > 0 for gain in gains)} got one that scores higher.")


if __name__ == "__main__":
    main()
