"""Each post beside what was expected of it."""

import math
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from draftcast.addresses import address_of
from draftcast.modelling.scoring.scores import Forecast
from draftcast.normalising import as_typed
from draftcast.posts import Goal, Kind
from draftcast.services.results.recording import forecast_new_posts
from draftcast.services.writing.scoring import Scorers
from draftcast.store.authors import StoredAuthor
from draftcast.store.forecasts import HAS_FORECAST, ForecastPost, forecast_counts, posts_with_forecasts

Outcome = Literal["above", "within", "below"]

MOST_SURPRISES = 3


@dataclass(frozen=True)
class Result:
    id: str | None
    text: str  # as stored
    typed: str  # as its author typed it: with links written out, and no address of its picture
    link: str | None  # to the post on its network
    created_at: datetime
    kind: Kind
    score: float
    basis: Literal["personal", "pooled"]
    goal: Goal  # at the time of the forecast
    forecast: dict[str, Forecast]
    held_out: bool  # forecast in a training, by a fit on the posts before it, and not when it arrived
    forecast_at: datetime
    actual: int | None  # None until it has settled
    so_far: int | None  # the count until then
    outcome: Outcome | None  # against the range, in whole counts
    left_out: bool  # of training, and so of every summary


@dataclass(frozen=True)
class ResultPage:
    total: int
    results: list[Result]  # the newest first


def list_results(
    scorers: Scorers, author: StoredAuthor, kind: Kind | None = None, limit: int = 50, offset: int = 0
) -> ResultPage:
    forecast_new_posts(scorers, author)
    with scorers.app.database.snapshot() as connection:
        counts = forecast_counts(connection, author.id)
        found = posts_with_forecasts(connection, author, HAS_FORECAST, kind=kind, limit=limit, offset=offset)
    return ResultPage(counts.get(kind, 0) if kind else sum(counts.values()), results_of(found))


def results_of(found: list[ForecastPost]) -> list[Result]:
    """Of those that have a forecast."""
    results = []
    for post, left_out, expected in found:
        if expected is None:
            continue
        count = getattr(post, expected.goal)
        actual, so_far = (count, None) if post.settled else (None, count)
        forecast = {target: Forecast(**extent) for target, extent in expected.forecast.items()}
        results.append(
            Result(
                id=post.id,
                text=post.text,
                link=address_of(post),
                created_at=post.created_at,
                kind=post.kind,
                score=expected.score,
                basis=expected.basis,
                goal=expected.goal,
                forecast=forecast,
                held_out=expected.held_out,
                forecast_at=expected.made_at,
                actual=actual,
                so_far=so_far,
                outcome=_outcome(actual, forecast.get(expected.goal)),
                left_out=left_out,
                typed=as_typed(post).text,
            )
        )
    return results


def whole(count: float) -> int:
    """A half goes up, as on the pages."""
    return math.floor(count + 0.5)


def _outcome(actual: int | None, expected: Forecast | None) -> Outcome | None:
    if actual is None or expected is None:
        return None
    return "above" if actual > whole(expected.high) else "below" if actual < whole(expected.low) else "within"


def surprises(results: list[Result], side: Outcome) -> list[Result]:
    """Those farthest from the typical count, of the posts that fell on one side of their range."""

    def distance(result: Result) -> float:
        return abs(math.log1p(result.actual or 0) - math.log1p(result.forecast[result.goal].typical))

    outside = [result for result in results if result.outcome == side and not result.left_out]
    return sorted(outside, key=distance, reverse=True)[:MOST_SURPRISES]
