"""What the author's own record says that a draft lacks, or would be better without. No model is involved."""

from collections.abc import Collection
from dataclasses import dataclass

from draftcast.modelling.advice.evidence import BestPost, best_posts, sentence_on, sureness
from draftcast.modelling.insights.findings import Findings, Key
from draftcast.posts import Draft

MOST_POINTERS = 2


@dataclass(frozen=True)
class Pointer:
    text: str
    finding: str  # its name under "What works"
    ratio: float
    posts: int
    example: BestPost | None


def pointers(findings: Findings, typed: Draft, mended: Collection[Key]) -> list[Pointer]:
    """The surest first. `mended` has the traits that a suggestion already changes."""
    remarks: dict[Key, tuple[str, str]] = {("hashtags", tag): (tag, "This has it.") for tag in typed.hashtags}
    wanted = dict.fromkeys(remarks, "hurts")
    for each, has in findings.formats.of(typed).items():
        if has is not None and (remark := each.having if has else each.lacking):
            remarks["formats", each.name] = each.subject, remark
            wanted["formats", each.name] = "hurts" if has else "helps"
    due = [key for key in remarks if key in findings.examples and findings.effects[key].verdict == wanted[key]]

    found: dict[str, Pointer] = {}  # one for each subject, such as length
    for key in sorted(set(due) - set(mended), key=lambda key: -sureness(key, findings)):
        (subject, remark), effect = remarks[key], findings.effects[key]
        shown = [each.example for each in found.values()]
        example = next((post for post in best_posts(key, findings) if post not in shown), None)
        text = f"{sentence_on(key, findings, typed.kind)} {remark}"
        found.setdefault(subject, Pointer(text, effect.name, effect.ratio, effect.posts, example))
    return list(found.values())[:MOST_POINTERS]
