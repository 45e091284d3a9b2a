"""The best times to post near the planned day, where the author's history shows that time matters."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np

from draftcast.modelling.advice.past import Past
from draftcast.modelling.advice.trials import Trial
from draftcast.modelling.advice.usual import at_time
from draftcast.modelling.insights.habits import Habits
from draftcast.plugin import Array

DAYS, FINALISTS, MOST_TIMES = 7, 10, 3
LEAST_GAIN = 1.5  # points, of the best time over a middling one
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
    slots = _slots(past.findings.habits, trial.batch.drafts[0].created_at) if past.findings.habits.time_matters else []
    if not slots:
        return Timing("Among the times that you have tried, when you post makes no clear difference.")

    # The hours on one day first, then the best hours on their own days: far fewer tries than every hour of the week.
    hours = sorted({slot.hour for slot in slots})
    by_hour = _rough_scores(trial.opening, [slots[len(slots) // 2].replace(hour=hour) for hour in hours], timed)
    finalists = sorted(slots, key=lambda slot: -by_hour[hours.index(slot.hour)])[:FINALISTS]
    by_slot = _rough_scores(trial.opening, finalists, timed)
    if by_hour.max() - np.median(by_hour) + by_slot.max() - np.median(by_slot) < LEAST_GAIN:
        return Timing("For this draft, when you post makes little difference.")

    clock = ZoneInfo(trial.scorer.chosen_zone)  # the model's own lags behind a change until it is retrained
    best = [finalists[place].astimezone(clock) for place in np.argsort(-by_slot, kind="stable")[:MOST_TIMES]]
    exact = trial.merits([replace(trial.draft, created_at=slot) for slot in best], hold=trial.embeddings)
    times = [
        BestTime(slot, f"{slot:%A} {slot.day} {slot:%B}, {slot:%H:%M}", score)
        for slot, score in zip(best, trial.scale.scores(exact).tolist(), strict=True)
    ]
    times.sort(key=lambda time: -time.score)
    return Timing(_sentence(trial, times[0]), tuple(times))


def _slots(habits: Habits, planned: datetime) -> list[datetime]:
    """Each whole hour that the author has tried, in the week around the planned day, or else in the coming one."""
    zone, midnight = planned.tzinfo, planned.replace(hour=0, minute=0, second=0, microsecond=0)
    soon = (datetime.now(UTC) + NOTICE).astimezone(zone).replace(minute=0, second=0, microsecond=0)
    start = max(soon.astimezone(UTC) + timedelta(hours=1), (midnight - timedelta(days=DAYS // 2)).astimezone(UTC))
    week = ((start + timedelta(hours=hour)).astimezone(zone) for hour in range(24 * DAYS))
    return [slot for slot in week if (slot.weekday(), slot.hour) in habits.tried]


def _rough_scores(trial: Trial, slots: list[datetime], timed: set[Hashable]) -> Array:
    unchanged = {key: trial.copies(key, len(slots)) for key in trial.families if key not in timed}
    return trial.scale.scores(trial.merits_of([at_time(trial.batch.drafts[0], slot) for slot in slots], unchanged))


def _sentence(trial: Trial, best: BestTime) -> str:
    place = trial.scorer.chosen_zone.rpartition("/")[2].replace("_", " ")
    zone = "UTC, until you set your account's time zone" if place == "UTC" else f"{place} time"
    if best.score - trial.score >= LEAST_GAIN:
        return f"The best time would add about {best.score - trial.score:.0f} points. Times are in {zone}."
    return f"This is already one of your best times. Times are in {zone}."
