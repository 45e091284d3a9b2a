"""Whether highlights are faithful, and what full advice costs beside a plain score.

python benchmarks/advice.py POSTS.jsonl... [--recipe NAME | --untrained]

Each file is one author's. Their latest 60 original posts are the drafts, and only what came before is imported.
Times are CPU time in one process, without HTTP. Exits 1 if a ratio is over 25, or faithfulness is under 90%.
"""

import argparse
import json
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

from threadpoolctl import threadpool_limits

from draftcast.history.native import parse_post
from draftcast.normalising import as_typed
from draftcast.posts import MAX_DRAFT_CHARACTERS, Draft
from draftcast.services.accounts.naming import named_author
from draftcast.services.application import Application
from draftcast.services.models.training import Training
from draftcast.services.posts.importing import import_posts
from draftcast.services.writing.advising import Advisers, advice_record
from draftcast.services.writing.scoring import Scorers
from draftcast.settings import Settings

DRAFTS, HISTORY = 60, 1500
MOST_RATIO, LEAST_FAITHFUL = 25, 0.9


def later_drafts(app: Application, path: Path, recipe: str | None) -> list[Draft]:
    """After importing the earlier posts and, given a recipe, training on them."""
    posts = sorted(map(parse_post, map(json.loads, path.read_bytes().splitlines())), key=lambda post: post.created_at)
    originals = [post for post in posts if post.kind == "original" and not post.is_repost and post.words]
    import_posts(app, originals[:-DRAFTS][-HISTORY:])
    if recipe:
        Training(app, recipe).personal(named_author(app, str(posts[0].author)).id)
    return [as_typed(post.draft) for post in originals[-DRAFTS:]]


def seconds(work: Callable[[Draft], object], draft: Draft) -> float:
    fresh, start = replace(draft), time.process_time()  # with no tokens kept from an earlier try
    work(fresh)
    return time.process_time() - start


def ratios(advisers: Advisers, drafts: list[Draft]) -> list[float]:
    """Each side's best of three."""

    def best(work: Callable[[Draft], object], draft: Draft) -> float:
        return min(map(partial(seconds, work), [draft] * 3))

    return [
        best(lambda it: advice_record(advisers.advise(it)), draft)
        / best(lambda it: advisers.scorers.score([it]), draft)
        for draft in drafts
    ]


def falls(advisers: Advisers, drafts: list[Draft]) -> list[bool]:
    """For each draft with a helping word: whether simply deleting the top one lowers its plain score."""
    fell = []
    for draft in drafts:
        advice = advisers.advise(draft)
        if advice.highlights and (top := advice.highlights[0]).effect > 0:
            cut = replace(draft, text=draft.text[: top.start] + draft.text[top.end :])
            fell.append(advisers.scorers.score([cut])[0].score < advice.score)
    return fell


def main(paths: list[Path], recipe: str | None) -> int:
    fell: list[bool] = []
    worst = 0.0
    for path in paths:
        with tempfile.TemporaryDirectory() as home:
            app = Application(Settings(home=Path(home)))
            app.prepare()
            drafts, advisers = later_drafts(app, path, recipe), Advisers(Scorers(app))
            longest = replace(drafts[0], text=(" ".join(each.text for each in drafts) * 50)[:MAX_DRAFT_CHARACTERS])
            advisers.scorers.score(drafts[:1])
            with threadpool_limits(1):
                first = seconds(advisers.advise, drafts[0])
                own, usual, (long,) = falls(advisers, drafts), ratios(advisers, drafts), ratios(advisers, [longest])
            app.database.close()
        fell, worst = fell + own, max(worst, *usual, long)
        print(
            f"{path.stem}: {sum(own)} of {len(own)} fell; ratio median {median(usual):.1f}, worst {max(usual):.1f}, "
            f"at {MAX_DRAFT_CHARACTERS:,} characters {long:.1f}; first advice {first:.2f} s"
        )
    print(f"{len(fell)} of {DRAFTS * len(paths)} drafts had a helping word; {sum(fell)} fell; worst ratio {worst:.1f}")
    return int(worst > MOST_RATIO or sum(fell) < LEAST_FAITHFUL * max(len(fell), 1))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--recipe", default="default")
    parser.add_argument("--untrained", action="store_true", help="advise with the pooled model")
    given = parser.parse_args()
    sys.exit(main(given.files, None if given.untrained else given.recipe))
