"""Whether each editor's direction wins, on pairs of wordings of one link.

A pair counts where one wording is as the edit would leave it, and the other as it finds it. Exits 1 if the edited
kind loses by more than luck would, at the 5% level.
"""

from collections.abc import Callable
from pathlib import Path

import regex
from scipy.stats import binomtest

from benchmarks.support.running import new_parser, run
from benchmarks.support.timelines import read_pairs
from draftcast.modelling.hosting.editing import checked_edits, fitted_editor
from draftcast.plugin import Draft
from draftcast_plugins.editors import draftcast_editors

FEWEST_PAIRS = 20
Test = Callable[[Draft], bool | None]  # whether a wording is as an edit leaves it; None if the edit has no bearing
EDITORS = {each.name: each for each in draftcast_editors()}


def either(after: str, before: str) -> Test:
    leaves, finds = regex.compile(after), regex.compile(before)
    return lambda draft: False if finds.search(draft.text) else True if leaves.search(draft.text) else None


def left_alone_by(kind: str) -> Test:
    editor = fitted_editor(EDITORS[kind], [])
    return lambda draft: not checked_edits(editor, draft, [])


# The pairs have no line breaks and say nothing of media, so they cannot test the other editors.
OFFERED: dict[str, Test] = {
    "cut": left_alone_by("cut"),
    "lead": left_alone_by("lead"),
    "move_link": either(r"[.!?] http\S+$", r"[.!?] http\S+ \p{Lu}\p{Ll}"),
    "add_hashtag": lambda draft: bool(draft.hashtags),
    "drop_hashtag": lambda draft: left_alone_by("drop_hashtag")(draft) if draft.hashtags else None,
    "punctuate, an opening capital": either(r"^\p{Lu}", r"^(?!http)\p{Ll}"),
    "punctuate, a last full stop": either(r"\w\. http\S+$", r"\w http\S+$"),
    "punctuate, a full stop for an ellipsis": either(r"\w\. http\S+$", r"\.\.\. ?http\S+$"),
    "punctuate, one mark for several": either("[!?]", r"!!|\?\?"),
    "punctuate, an exclamation mark for a full stop": either(r"\w! http\S+$", r"\w\. http\S+$"),
}
NOT_OFFERED: dict[str, Test] = {
    "cutting “please RT”": lambda draft: "please rt" not in draft.text.lower(),
    "dropping the last hashtag": lambda draft: not draft.hashtags,
    "dropping an opening #": lambda draft: not draft.text.startswith("#"),
    "cutting to under 15 words": lambda draft: len(draft.words) < 15,
}


def is_contradicted(name: str, is_edited: Test, pairs: list[tuple[Draft, Draft]]) -> bool:
    sides = ((is_edited(winner), is_edited(loser)) for winner, loser in pairs)
    wins = [bool(winner) for winner, loser in sides if {winner, loser} == {True, False}]
    if len(wins) < FEWEST_PAIRS:
        print(f"  {name}: only {len(wins)} pairs")
        return False
    clear, share = binomtest(sum(wins), len(wins)).pvalue < 0.05, sum(wins) / len(wins)
    verdict = "no clear difference" if not clear else "supported" if share > 0.5 else "contradicted"
    print(f"  {name}: wins {share:.0%} of {len(wins):,} pairs, {verdict}")
    return verdict == "contradicted"


def main() -> int:
    parser = new_parser(__doc__)
    parser.add_argument("pairs", type=Path, help="JSON Lines with the wordings `a` and `b`, and the `winner`")
    pairs = [(Draft(winner), Draft(loser)) for winner, loser in read_pairs(parser.parse_args().pairs)]
    print("Offered")
    contradicted = [name for name, test in OFFERED.items() if is_contradicted(name, test, pairs)]
    print("Not offered")
    for name, test in NOT_OFFERED.items():
        is_contradicted(name, test, pairs)
    return len(contradicted)


if __name__ == "__main__":
    run(main)
