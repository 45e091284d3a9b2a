from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from draftcast.modelling.planning.preferences import Preferences
from draftcast.modelling.planning.spreading import Window, spread

ZONE = ZoneInfo("America/New_York")
MONDAY = datetime(2027, 3, 8, tzinfo=ZONE)  # the clocks go forward that Sunday
WEEK = Window(MONDAY, MONDAY + timedelta(days=7, minutes=-1), ZONE)
HOURS = np.arange(24)
LIKED = Preferences(ZONE, (HOURS >= 9) & (HOURS < 19), np.tile(-abs(HOURS - 14.0), (7, 1)), time_matters=True)


def planned(windows, taken=(), liked=LIKED):
    return [at and at.astimezone(ZONE) for at in spread(windows, taken, liked)]


def least_gap(times):
    return min(later - earlier for earlier, later in pairwise(sorted(at.astimezone(UTC) for at in times)))


@pytest.mark.parametrize(("count", "hours"), [(3, 47), (7, 23), (14, 4), (30, 2), (90, 1), (200, 0.3)])
def test_drafts_are_spread_evenly_in_their_order_and_kept_apart(count, hours):
    times = planned([WEEK] * count)
    loads = Counter(at.day for at in times)
    assert times == sorted(times)
    assert len(loads) == min(count, 7)
    assert max(loads.values()) - min(loads.values()) <= 1
    assert least_gap(times) >= timedelta(hours=hours)


@pytest.mark.parametrize("poor_day", range(6))
def test_five_drafts_leave_no_two_days_running_empty(poor_day):
    worth = LIKED.worth - 5 * np.isin(np.arange(7), (poor_day, poor_day + 1))[:, None]
    days = [at.weekday() for at in planned([WEEK] * 5, liked=replace(LIKED, worth=worth))]
    assert max(np.diff([-1, *days, 7])) == 2


def test_a_lone_draft_takes_the_best_hour_of_the_best_day():
    worth = LIKED.worth + 5 * (np.arange(7) == 4)[:, None]
    assert planned([WEEK], liked=replace(LIKED, worth=worth)) == [MONDAY + timedelta(days=4, hours=14)]


def test_timed_rows_keep_their_days_and_hours_to_themselves():
    taken = [MONDAY + timedelta(days=day, hours=14) for day in range(4)]
    assert [at.weekday() for at in planned([WEEK] * 3, taken)] == [4, 5, 6]
    assert least_gap([*taken, *planned([WEEK] * 10, taken)]) >= timedelta(hours=4)


def test_weekends_and_hours_may_be_ruled_out_and_a_window_may_hold_no_time():
    night = replace(WEEK, opens=time(22, 7), closes=time(1), weekends=False)
    assert all(at.weekday() < 5 and not time(1) < at.time() < time(22, 7) for at in planned([night] * 9))
    assert planned([replace(WEEK, last=MONDAY - timedelta(hours=1)), WEEK])[0] is None


def test_a_day_that_is_nearly_over_is_not_crowded():
    late = replace(WEEK, first=MONDAY + timedelta(hours=21, minutes=30))
    assert least_gap(planned([late] * 21)) >= timedelta(hours=1)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 10_000), st.integers(0, 4000)), min_size=1, max_size=12))
def test_every_draft_falls_within_its_own_window(spans):
    starts = [MONDAY.astimezone(UTC) + timedelta(minutes=start) for start, _ in spans]
    windows = [
        Window(first, first + timedelta(minutes=span[1]), ZONE) for first, span in zip(starts, spans, strict=True)
    ]
    assert all(it.first <= at <= it.last for it, at in zip(windows, spread(windows, [], LIKED), strict=True))
