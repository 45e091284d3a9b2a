"""Whether a retrained model is clearly worse than the one in use, on the same recent posts.

Each is judged only by predictions made before it had seen the post: the new model by its track record, the old one by
its own track record and by what it predicts for the posts that came after it.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from draftcast.modelling.scoring.scorer import Scorer
from draftcast.modelling.training.personal import PersonalModel
from draftcast.plugin import Array
from draftcast.plugin.levels import around_level
from draftcast.posts import Kind, Post

FEWEST_POSTS = 40  # to judge on
FEWEST_IN_A_RUN = 10  # predicted by one fit, to tell the audience's level from a post's own result
LEAST_LOSS = 0.1  # of correlation: a smaller one matters less than the newer posts do
STANDARD_ERRORS = 2.33  # one-sided 99%


def why_clearly_worse(new: PersonalModel, old: Scorer, posts: Sequence[Post]) -> str | None:
    """A sentence for the admin, or None where the new model should be used."""
    kind = next(iter(new.parts))
    record = new.parts[kind].track_record
    if old.goal != new.goal:
        return None
    runs = []
    for old_merit in _unseen_merits(old, kind, posts, set(record.times.tolist())):
        shared = np.array([time in old_merit for time in record.times.tolist()])
        if shared.sum() >= FEWEST_IN_A_RUN:
            before = np.array([old_merit[time] for time in record.times[shared].tolist()])
            runs.append([_standardised(values) for values in (record.actual[shared], record.merit[shared], before)])
    if sum(len(run[0]) for run in runs) < FEWEST_POSTS:
        return None
    actual, after, before = np.hstack(runs)
    losses = actual * (before - after)  # their mean is the difference of the two correlations
    if losses.mean() < max(LEAST_LOSS, STANDARD_ERRORS * losses.std() / np.sqrt(len(losses))):
        return None
    return (
        f"It was clearly worse than the model in use on the same {len(actual)} recent posts: a correlation with their "
        f"results of {np.mean(actual * after):.2f} against {np.mean(actual * before):.2f}."
    )


def _unseen_merits(old: Scorer, kind: Kind, posts: Sequence[Post], times: set[float]) -> list[dict[float, float]]:
    """By time, for each of the two fits that made them. Posts that share a time cannot be told apart, and are left."""
    part = old.part(kind)
    if part is None:
        return []
    timed = [(post.created_at.timestamp(), post) for post in posts if post.kind == kind]
    wanted = times & {time for time, count in Counter(time for time, _ in timed).items() if count == 1}
    record = part.track_record
    held = zip(record.times.tolist(), record.merit.tolist(), strict=True)
    later = {time: post.draft for time, post in timed if time in wanted and time > part.latest}
    predicted = old.merit(old.batch(list(later.values())), kind).tolist() if later else []
    return [{time: merit for time, merit in held if time in wanted}, dict(zip(later, predicted, strict=True))]


def _standardised(values: Array) -> Array:
    lifts = around_level(values)
    standardised: Array = (lifts - lifts.mean()) / max(float(lifts.std()), 1e-9)
    return standardised
