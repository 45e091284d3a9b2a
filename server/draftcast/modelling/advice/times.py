"""The best times to post in the coming week, where the author's history shows that time matters."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

import numpy as np

from draftcast.modelling.advice.past import Past
from draftcast.modelling.advice.trials import Trial
from draftcast.modelling.advice.usual import at_time
from draftcast.plugin import Array

DAYS, MOST_TIMES = 7, 3
HOURS_A_DAY = 6  # tried, spread over those at which the author posts
TRIED_SHARE = 0.02  # of their posts, for an hour or a day to count as tried; the model knows nothing of the others
CLEAR_GAIN = 2.0  # points, of the best time over a middling one
CHI_SQUARED_95 = 11.07  # on five degrees of freedom
NOTICE = timedelta(minutes=15)


@dataclass(frozen=True)
class BestTime:
    at: datetime
    label: str  # on the author's clock
    score: float


@dataclass(frozen=True)
class Timing:
    sentence: str
    best: tuple[BestTime, ...] = ()


def timing(trial: Trial, past: Past) -> Timing:
    if trial.scorer.part(trial.draft.kind) is None or past.usual is None:
        return Timing("Best times need a model trained on your own posts.")
    timed = {key for key, block in zip(trial.families, past.usual.blocks, strict=True) if block.timed.size}
    if not timed:
        return Timing("Your model does not look at the time of posting.")
    no_difference = Timing("Among the times that you have tried, when you post makes no clear difference.")
    slots = _slots(past, datetime.now(UTC).astimezone(trial.scorer.zone)) if time_matters(past) else []
    if not slots:
        return no_difference
    opening = trial.opening
    scores = opening.scale.scores(
        opening.merits_of(
            [at_time(opening.batch.drafts[0], slot) for slot in slots],
            {key: opening.copies(key, len(slots)) for key in opening.families if key not in timed},
        )
    )
    gain = float(scores.max() - np.median(scores))
    if gain < CLEAR_GAIN:
        return no_difference
    best = _best_of_each_day(slots, scores)
    exact = trial.merits([replace(trial.draft, created_at=slot) for slot in best], hold=trial.embeddings)
    times = [
        BestTime(slot, f"{slot:%A} {slot.day} {slot:%B}, {slot:%H:%M}", score)
        for slot, score in zip(best, trial.scale.scores(exact).tolist(), strict=True)
    ]
    place = trial.scorer.zone.key.rpartition("/")[2].replace("_", " ")
    zone = "UTC, until you set your account's time zone" if place == "UTC" else f"{place} time"
    return Timing(
        f"The best time is worth about {gain:.0f} points more than a middling one. Times are in {zone}.",
        tuple(sorted(times, key=lambda time: -time.score)),
    )


def time_matters(past: Past) -> bool:
    """Whether results vary with the hour or the weekend more than luck would make them. A model always finds some."""
    posts = [post for post in past.posts if post.beaten is not None]
    if len(posts) < 30:
        return False
    clock = np.array([(post.created_at.hour, post.created_at.weekday(), post.beaten) for post in posts], float)
    angles, results = np.outer(clock[:, 0], [np.pi / 12, np.pi / 6]), clock[:, 2] - clock[:, 2].mean()
    inputs = np.column_stack([np.sin(angles), np.cos(angles), clock[:, 1] >= 5, np.ones(len(posts))])
    fitted = inputs @ np.linalg.lstsq(inputs, results)[0]
    return bool(len(posts) * (fitted @ fitted) > CHI_SQUARED_95 * (results @ results))


def _slots(past: Past, now: datetime) -> list[datetime]:
    hours, days = (
        np.flatnonzero(np.bincount(values) >= max(TRIED_SHARE * len(values), 3))
        for values in np.array([(post.created_at.hour, post.created_at.weekday()) for post in past.posts]).T
    )
    if len(hours) > HOURS_A_DAY:
        hours = hours[np.linspace(0, len(hours) - 1, HOURS_A_DAY).round().astype(int)]
    today = now.replace(minute=0, second=0, microsecond=0)
    clock_times = (today.replace(hour=hour) + timedelta(days=day) for day in range(DAYS + 1) for hour in hours.tolist())
    slots = (
        each.astimezone(UTC).astimezone(now.tzinfo) for each in clock_times
    )  # an hour that the clocks skip moves on
    return [slot for slot in slots if slot.weekday() in days and now + NOTICE <= slot <= now + timedelta(days=DAYS)]


def _best_of_each_day(slots: list[datetime], scores: Array) -> list[datetime]:
    best: dict[int, datetime] = {}
    for place in np.argsort(-scores, kind="stable"):
        if scores[place] > np.median(scores):
            best.setdefault(slots[place].day, slots[place])
    return list(best.values())[:MOST_TIMES]
