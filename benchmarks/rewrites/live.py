"""What a real language model writes for real drafts, and what the guard makes of it.

Set DRAFTCAST_REWRITER_URL and DRAFTCAST_REWRITER_MODEL. The drafts are each author's latest posts of 10 to 22 words,
which their model has not seen. The output is there to be read.
"""

from benchmarks.support.in_process import FEWEST_POSTS, later_drafts, new_application
from benchmarks.support.running import BenchmarkError, new_parser, positive, run
from benchmarks.support.timelines import add_timelines, given_timelines
from draftcast.cli.rewrites import in_words
from draftcast.errors import UnavailableError
from draftcast.services.writing.advising import Advisers
from draftcast.services.writing.checker import download_checker
from draftcast.services.writing.rewriting import Rewriters
from draftcast.services.writing.scoring import Scorers


def main() -> None:
    parser = new_parser(__doc__)
    add_timelines(parser)
    parser.add_argument("--drafts", type=positive, default=4, help="of each author")
    args = parser.parse_args()
    rankings = []
    with new_application() as app:
        if not app.settings.rewriter_url:
            raise BenchmarkError("Set DRAFTCAST_REWRITER_URL and DRAFTCAST_REWRITER_MODEL to a language model.")
        download_checker(app.settings)
        rewriters = Rewriters(Advisers(Scorers(app)))
        for timeline in given_timelines(args, FEWEST_POSTS):
            drafts = [draft for draft in later_drafts(app, timeline) if 10 <= len(draft.words) <= 22]
            for draft in drafts[-args.drafts :]:
                print(f"\n===== {draft.text!r}")
                try:
                    rankings.append(rewriters.rewrite(draft))
                    print(in_words(rankings[-1]), flush=True)
                except UnavailableError as error:
                    print(error)
    kept, refused = (sum(len(getattr(each, name)) for each in rankings) for name in ("rewrites", "rejected"))
    gains = [each.rewrites[0].gain for each in rankings if each.rewrites]
    print(f"\nKept {kept} and refused {refused}. Of {len(rankings)} drafts, {len(gains)} got a rewrite.")
    print(f"{sum(gain > 0 for gain in gains)} got one that scores higher.")


if __name__ == "__main__":
    run(main)
