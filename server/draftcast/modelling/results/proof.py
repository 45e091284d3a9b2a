"""Whether higher scores went with better results, in one sentence and five bars."""

from dataclasses import dataclass

import numpy as np

from draftcast.modelling.results.wording import amount, on_average, unit_of
from draftcast.modelling.training.track_record import Verdict, verdict_of
from draftcast.plugin import Array
from draftcast.posts import Goal

FEWEST_POSTS = 25
RUNAWAY_SHARE = 0.05  # of the posts, which count only as the best of the rest, so that no viral one decides
SAME_WITHIN = 1.1


@dataclass(frozen=True)
class Fifth:
    posts: int
    average: float  # of the goal


@dataclass(frozen=True)
class Proof:
    goal: Goal
    posts: int
    verdict: Verdict
    headline: str
    advice: str  # how far to trust the scores
    fifths: list[Fifth]  # from the worst-scored to the best; none where the posts are too few
    cap: int | None  # what a runaway post counts as, if there was one


def proof_of(scores: Array, counts: Array, goal: Goal) -> Proof:
    """A value for each post, oldest first."""
    if len(counts) < FEWEST_POSTS:
        wait = f"It takes {FEWEST_POSTS} posts with a forecast and a final count, and you have {len(counts)}."
        return Proof(goal, len(counts), "too_few_posts", "It is too early to tell whether scores hold.", wait, [], None)
    cap = max(round(np.quantile(counts, 1 - RUNAWAY_SHARE, method="higher")), 1)
    in_order = np.minimum(counts, cap)[np.argsort(scores, kind="stable")]
    fifths = [Fifth(len(fifth), float(fifth.mean())) for fifth in np.array_split(in_order, 5)]
    worst, best, verdict = fifths[0].average, fifths[-1].average, verdict_of(scores, np.log1p(counts))
    if verdict == "skill" and best <= SAME_WITHIN * worst:
        verdict = "too_few_posts"  # a lead that the bars do not show is not claimed
    headline = _NO_SKILL if verdict == "no_skill" else _compared(best, worst, goal)
    advice = _ADVICE[verdict].format(posts=f"{len(counts):,} posts")
    return Proof(goal, len(counts), verdict, headline, advice, fifths, cap if counts.max() > cap else None)


_NO_SKILL = "The scores did not tell your better posts from your worse ones."
_ADVICE: dict[Verdict, str] = {
    "skill": "Over {posts}, that is more than luck. A higher score is the better bet, though not a sure one.",
    "too_few_posts": "Over {posts}, that could still be luck. Take the scores lightly until more posts are in.",
    "no_skill": "Over {posts}, they did no better than chance. Go by your own judgement for now.",
}


def _compared(best: float, worst: float, goal: Goal) -> str:
    unit = unit_of(goal)
    if not best and not worst:
        return f"Neither your best-scored fifth nor your worst-scored fifth got any {unit}."
    if not worst:
        return f"Your best-scored fifth got {amount(best, goal)} a post, and your worst-scored fifth got none."
    if best > SAME_WITHIN * worst:
        return f"Your best-scored fifth got {on_average(best / worst)} times the {unit} of your worst-scored fifth."
    lead = f"about as many {unit} as" if SAME_WITHIN * best >= worst else f"fewer {unit} than"
    return f"Your best-scored fifth got {lead} your worst-scored fifth."
