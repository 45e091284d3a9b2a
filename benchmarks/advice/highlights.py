"""Whether highlights are faithful, and what full advice costs beside a plain score.

Each author's latest 60 original posts are the drafts, and only what came before is imported.
Times are CPU time in one process, without HTTP. Exits 1 if a ratio is over 25, or faithfulness is under 90%.
"""

from collections.abc import Callable
from dataclasses import replace
from statistics import median

from threadpoolctl import threadpool_limits

from benchmarks.support.in_process import FEWEST_POSTS, cpu_seconds, later_drafts, new_application
from benchmarks.support.running import new_parser, run
from benchmarks.support.timelines import add_timelines, given_timelines
from draftcast.posts import MAX_DRAFT_CHARACTERS, Draft
from draftcast.services.writing.advising import Advisers, advice_record
from draftcast.services.writing.scoring import Scorers

MOST_RATIO, LEAST_FAITHFUL = 25, 0.9


def ratios(advisers: Advisers, drafts: list[Draft]) -> list[float]:
    """Each side's best of three."""

    def best(work: Callable[[Draft], object], draft: Draft) -> float:
        return min(cpu_seconds(work, replace(draft)) for _ in range(3))  # a copy keeps no tokens from the last try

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


def main() -> int:
    parser = new_parser(__doc__)
    add_timelines(parser)
    parser.add_argument("--recipe", default="default")
    parser.add_argument("--untrained", action="store_true", help="advise with the pooled model")
    given = parser.parse_args()
    fell: list[bool] = []
    worst, tried = 0.0, 0
    for timeline in given_timelines(given, FEWEST_POSTS):
        with new_application() as app:
            drafts = later_drafts(app, timeline, None if given.untrained else given.recipe)
            advisers = Advisers(Scorers(app))
            longest = replace(drafts[0], text=(" ".join(each.text for each in drafts) * 50)[:MAX_DRAFT_CHARACTERS])
            advisers.scorers.score(drafts[:1])
            with threadpool_limits(1):
                first = cpu_seconds(advisers.advise, replace(drafts[0]))
                own, usual, (long,) = falls(advisers, drafts), ratios(advisers, drafts), ratios(advisers, [longest])
        fell, worst, tried = fell + own, max(worst, *usual, long), tried + len(drafts)
        print(
            f"{timeline.author}: {sum(own)} of {len(own)} fell; ratio median {median(usual):.1f}, "
            f"worst {max(usual):.1f}, at {MAX_DRAFT_CHARACTERS:,} characters {long:.1f}; "
            f"first advice {first:.2f} s"
        )
    print(f"{len(fell)} of {tried} drafts had a helping word; {sum(fell)} fell; worst ratio {worst:.1f}")
    return int(worst > MOST_RATIO or sum(fell) < LEAST_FAITHFUL * max(len(fell), 1))


if __name__ == "__main__":
    run(main)
