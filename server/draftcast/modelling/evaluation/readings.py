"""What a family under trial measured: how many posts each measure fired on, and which way it points."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from draftcast.modelling.evaluation.bench import Trial
from draftcast.modelling.evaluation.significance import MIN_AUTHORS, paired_t_test
from draftcast.modelling.training.track_record import correlation
from draftcast.plugin import Array
from draftcast.plugin.levels import around_level

TWO_SIDED_95 = 1.96


@dataclass(frozen=True)
class Reading:
    """Of one measure by itself, on the posts learned from and those judged. Terms or an embedding count as one."""

    family: str
    measure: str
    posts: int
    fired: int  # posts where it is not zero
    correlation: float | None  # with how far a post led its neighbours; None where there is nothing to correlate
    direction: str  # up, down, or unclear


def readings_of(trials: Iterable[Trial], families: Collection[str], later_actual: Array) -> list[Reading]:
    """Of one author's posts, or of the response model's."""
    found = {each.family.name: (each, trial) for trial in trials for each in trial.families}
    readings = []
    for name in filter(found.__contains__, families):
        fitted, trial = found[name]
        blocks = fitted.block, trial.judged.block(fitted.family)
        leads = around_level(np.concatenate([trial.targets, later_actual]))
        if fitted.block.kind != "measures":
            fired = sum(int(np.count_nonzero(abs(block.values).sum(axis=1))) for block in blocks)
            readings.append(Reading(name, f"any of its {fitted.block.kind}", len(leads), fired, None, "unclear"))
            continue
        for measure, values in zip(fitted.block.columns, np.vstack([each.values for each in blocks]).T, strict=True):
            link = [correlation(values, leads)] if np.ptp(values) else []
            readings.append(_reading(name, measure, len(leads), int(np.count_nonzero(values)), link))
    return readings


def across_authors(readings: Iterable[Reading]) -> list[Reading]:
    alike = defaultdict(list)
    for each in readings:
        alike[each.family, each.measure].append(each)
    return [
        _reading(
            *key,
            posts=sum(each.posts for each in group),
            fired=sum(each.fired for each in group),
            links=[each.correlation for each in group if each.correlation is not None],
            varied=sum(each.posts for each in group if each.correlation is not None),
        )
        for key, group in alike.items()
    ]


def _reading(family: str, measure: str, posts: int, fired: int, links: Sequence[float], varied: int = 0) -> Reading:
    """`links` has a correlation for each author whose values vary, and `varied` counts those authors' posts."""
    if not links:
        return Reading(family, measure, posts, fired, None, "unclear")
    mean = fmean(links)
    if len(links) >= MIN_AUTHORS:
        clear = paired_t_test(np.array(links)).verdict != "no clear difference"
    else:
        clear = abs(mean) * (varied or posts) ** 0.5 > TWO_SIDED_95
    return Reading(family, measure, posts, fired, mean, "unclear" if not clear else "up" if mean > 0 else "down")
