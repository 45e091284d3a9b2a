"""How often advice has an edit of the text, and whether its gain is real.

An author's latest 30 posts are the drafts. The posts before them are dealt, ten at a time, to two accounts. The first
gives the advice. The second never saw those posts, and scores each draft before and after the best edit, so a gain
that only fitted the first one's noise is not confirmed. The two do share the pooled model. The last line is a JSON
object of the figures, with gains in points a draft.
"""

import json
import re
from collections import Counter
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

from benchmarks.support.product import Product, new_product
from benchmarks.support.running import known_mean, new_parser, print_figures, run
from benchmarks.support.timelines import Timeline, add_timelines, as_draft, given_timelines
from draftcast.history.native import to_record
from draftcast.posts import Author, Post

DRAFTS, FEWEST_POSTS, DEALT = 30, 400, 10
LINKS, MENTIONS, NUMBERS = map(re.compile, (r"https?://\S*[\w/]", r"(?<![\w/])@\w+", r"(?<![\w#@])\d+(?!\w)"))


@dataclass
class Edit:
    """A draft's best edit, and the faults among all its edits."""

    kind: str
    before: str
    after: str
    claimed: float
    confirmed: float
    unfaithful: int
    false: int  # whose stated score is not the one that `/score` gives


def dealt(timeline: Timeline, adviser: Author, judge: Author) -> tuple[list[Post], list[dict[str, Any]]]:
    """The two accounts' posts, and the adviser's drafts."""
    posts = timeline.counted()
    history = [replace(post, author=(adviser, judge)[at // DEALT % 2]) for at, post in enumerate(posts[:-DRAFTS])]
    return history, [to_record(replace(as_draft(post), author=adviser)) for post in posts[-DRAFTS:]]


def is_unfaithful(before: str, after: str) -> bool:
    """A link was lost, or a link, mention or number was made up."""
    links = set(LINKS.findall(before)) != set(LINKS.findall(after))
    before, after = (LINKS.sub("", text) for text in (before, after))
    return links or any(set(kind.findall(after)) - set(kind.findall(before)) for kind in (MENTIONS, NUMBERS))


def best_edit(product: Product, draft: dict[str, Any], judge: Author) -> Edit | None:
    def score(draft: dict[str, Any], **changes: str) -> float:
        return json.loads(product.ask("/api/v1/score", draft | changes))["score"]

    advice = json.loads(product.ask("/api/v1/advice", draft))
    edits = [each for each in advice["suggestions"] if each["draft"]["text"] != draft["text"]]
    if not edits:
        return None
    best = max(edits, key=lambda each: each["score"])
    after = best["draft"]["text"]
    return Edit(
        best["kind"],
        draft["text"],
        after,
        claimed=score(draft, text=after) - advice["score"],
        confirmed=score(draft, text=after, author=str(judge)) - score(draft, author=str(judge)),
        unfaithful=sum(is_unfaithful(draft["text"], each["draft"]["text"]) for each in edits),
        false=sum(abs(score(each["draft"]) - each["score"]) > 0.1 for each in edits),
    )


def main() -> None:
    parser = new_parser(__doc__)
    add_timelines(parser, authors=12)
    parser.add_argument("--show", action="store_true", help="print every best edit, to be read")
    given = parser.parse_args()
    history, cases = [], []
    for number, timeline in enumerate(given_timelines(given, FEWEST_POSTS)):
        adviser, judge = Author("x", f"adviser{number}"), Author("x", f"judge{number}")
        posts, drafts = dealt(timeline, adviser, judge)
        history += posts
        cases += [(draft, judge) for draft in drafts]
    with new_product() as product:
        product.learn(history)
        product.serve()
        found = [best_edit(product, *case) for case in cases]

    edits = list(filter(None, found))
    for edit in edits if given.show else ():
        print(f"{edit.kind} {edit.claimed:+.1f} {edit.confirmed:+.1f}\n  {edit.before!r}\n  {edit.after!r}")
    print(dict(Counter(edit.kind for edit in edits).most_common()))
    print_figures(
        {
            "with_edit": fmean(map(bool, found)),
            "claimed_gain": sum(edit.claimed for edit in edits) / len(cases),
            "confirmed_gain": sum(edit.confirmed for edit in edits) / len(cases),
            "judge_agrees": known_mean(edit.confirmed > 0 for edit in edits),
            "unfaithful": sum(edit.unfaithful for edit in edits),
            "false": sum(edit.false for edit in edits),
            "drafts": len(cases),
        }
    )


if __name__ == "__main__":
    run(main)
