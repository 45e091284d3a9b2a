"""Which hours of the week suit an author. It is worked out once for a plan, since it hardly differs between drafts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta, tzinfo

import numpy as np

from draftcast.modelling.advice.comparison import can_judge
from draftcast.modelling.advice.past import Past
from draftcast.modelling.advice.times import LEAST_GAIN
from draftcast.modelling.advice.trials import Trial
from draftcast.modelling.scoring.scorer import Scorer
from draftcast.modelling.training.selection import MIN_POSTS
from draftcast.plugin import Array
from draftcast.posts import Draft

PROBES = 3  # drafts that are tried at every hour
LATEST_POSTS, USUAL_SHARE = 300, 0.04  # of those, for an hour to be a usual one
DAYTIME, MIDDAY = range(9, 19), 11  # for an author with too few posts to have habits
FAR_AHEAD = timedelta(weeks=26)  # so that the days of that week are about equally long after the latest post


@dataclass(frozen=True)
class Preferences:
    zone: tzinfo
    usual: Array  # by hour: whether the author posts then
    worth: Array  # by weekday and hour: more is better
    time_matters: bool = False  # if not, `worth` only says which hours are most usual
    known: bool = False  # whether there is a model of the author's own to ask


def preferences(scorer: Scorer, past: Past, drafts: Sequence[Draft], zone: tzinfo) -> Preferences:
    """`zone` is the account's. `drafts` are those that need a time."""
    hours = np.arange(24)
    if len(past.posts) < MIN_POSTS:
        return Preferences(zone, np.isin(hours, DAYTIME), np.tile(-abs(hours - MIDDAY), (7, 1)))
    latest = past.posts[-LATEST_POSTS:]
    shares = np.bincount([post.created_at.hour for post in latest], minlength=24) / len(latest)
    smoothed = 100 * (np.roll(shares, 1) + 2 * shares + np.roll(shares, -1)) / 4
    known = scorer.part("original") is not None and can_judge(scorer, "original")
    habitual = Preferences(scorer.zone, shares >= USUAL_SHARE, np.tile(smoothed, (7, 1)), known=known)
    habits = past.findings.habits
    probes = [draft for draft in drafts if draft.kind == "original" and not scorer.why_unscored(draft)]
    if not (known and habits.time_matters and habits.tried and probes):
        return habitual
    slots = sorted(habits.tried)
    gains = np.mean([_gains(Trial(scorer, it).opening, slots) for it in probes[:: len(probes) // PROBES + 1]], axis=0)
    if gains.max() - np.median(gains) < LEAST_GAIN:
        return habitual
    worth = np.tile(gains.min() - 2 + smoothed / smoothed.max(), (7, 1))  # the model knows nothing of untried times
    worth[tuple(np.array(slots).T)] = gains
    return replace(habitual, usual=np.isin(hours, [hour for _, hour in slots]), worth=worth, time_matters=True)


def _gains(trial: Trial, slots: Sequence[tuple[int, int]]) -> Array:
    day = trial.draft.created_at.date() + FAR_AHEAD
    monday = day - timedelta(day.weekday())
    times = [datetime.combine(monday + timedelta(weekday), time(hour), trial.scorer.zone) for weekday, hour in slots]
    return trial.gains(trial.merits([replace(trial.draft, created_at=it) for it in times], hold=trial.embeddings))
