"""A draft's rewrites as text for a terminal."""

from draftcast.modelling.rewrites.ranking import Ranking
from draftcast.terminal import printable


def in_words(ranking: Ranking) -> str:
    lines = [f"Your draft scores {ranking.score:.0f}."] if ranking.scorable else []
    lines += [note.message for note in ranking.notes]
    if ranking.rewrites:
        lines += ["", "Rewrites. Read one before you post it: the check of facts can miss a change."]
    else:
        lines += ["", "No rewrite kept to what your draft says."]
    for each in ranking.rewrites:
        lines += [f"  {each.gain:+z3.0f}  Would score {each.score:.0f}", *_quoted(each.draft.text)]
    if ranking.rejected:
        lines += ["", "Refused"]
    for rejection in ranking.rejected:
        lines += [f"  {rejection.why}", *_quoted(rejection.text)]
    return printable("\n".join(lines))


def _quoted(text: str) -> list[str]:
    return [f"       > {line}".rstrip() for line in text.splitlines()]
