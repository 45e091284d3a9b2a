"""How often the checks flag an author's real posts, and how often they notice another author's.

Each author's latest 60 original posts are the drafts, and only what came before is imported. The
next author's drafts stand in for a stranger's. Exits 1 if 5% or more of the real posts are flagged.
"""

from collections import Counter
from dataclasses import replace

from benchmarks.support.in_process import FEWEST_POSTS, later_drafts, new_application
from benchmarks.support.running import new_parser, run
from benchmarks.support.timelines import add_timelines, given_timelines
from draftcast.modelling.advice.trials import Trial
from draftcast.modelling.checks.checking import Check, check
from draftcast.modelling.scoring.scorer import Scorer
from draftcast.posts import Draft
from draftcast.services.people.access import OWNER
from draftcast.services.writing.advising import Advisers
from draftcast.services.writing.scoring import Scorers

MOST_FLAGGED = 0.05


def checks_of(advisers: Advisers, drafts: list[Draft]) -> list[list[Check]]:
    """As in advice, without the cost of the rest."""

    def work(scorer: Scorer, own: list[Draft]) -> list[list[Check]]:
        past = advisers.past(scorer, own[0])
        return [check(draft, past.familiarity, past.direction(Trial(scorer, draft))) for draft in own]

    return advisers.scorers.use(drafts, OWNER, work)


def main() -> int:
    parser = new_parser(__doc__)
    add_timelines(parser)
    parser.add_argument("--untrained", action="store_true", help="without models, so by words alone")
    parser.add_argument("--show", action="store_true", help="print every flagged post")
    given = parser.parse_args()
    timelines = given_timelines(given, FEWEST_POSTS)
    codes, shares, noticed = Counter[str](), [], []
    with new_application() as app:
        advisers = Advisers(Scorers(app))
        authors = [later_drafts(app, each, None if given.untrained else "default") for each in timelines]
        for timeline, drafts, strangers in zip(timelines, authors, authors[1:] + authors[:1], strict=True):
            found = checks_of(advisers, drafts)
            codes.update(each.code for checks in found for each in checks)
            shares.append(sum(map(bool, found)) / len(found))
            print(f"{timeline.author:30} {shares[-1]:.1%}")
            for draft, checks in zip(drafts, found, strict=True):
                for each in checks if given.show else ():
                    print(f"    {each.text}  {draft.text!r}")
            posing = [replace(draft, author=drafts[0].author) for draft in strangers]
            noticed += [any(each.code == "unfamiliar" for each in checks) for checks in checks_of(advisers, posing)]
    flagged, posts = sum(shares) / len(shares), sum(map(len, authors))
    print(f"Flagged {flagged:.1%} of {posts:,} real posts:", *(f"{code} {n / posts:.1%}" for code, n in codes.items()))
    print(f"{sum(share >= MOST_FLAGGED for share in shares)} of {len(shares)} authors had 5% or more flagged.")
    if len(authors) > 1:
        print(f"Called {sum(noticed) / len(noticed):.0%} of other authors' posts unfamiliar.")
    return int(flagged >= MOST_FLAGGED)


if __name__ == "__main__":
    run(main)
