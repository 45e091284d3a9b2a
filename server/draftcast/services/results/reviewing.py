"""Whether an account's forecasts came true, at a glance."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from draftcast.modelling.results.proof import Proof, proof_of
from draftcast.posts import RECENT_POSTS, Kind
from draftcast.services.results.listing import Outcome, Result, results_of, surprises
from draftcast.services.results.recording import forecast_new_posts
from draftcast.services.results.summaries import Span, latest_spans
from draftcast.services.writing.scoring import Scorers
from draftcast.store.authors import StoredAuthor
from draftcast.store.forecasts import HAS_FORECAST, forecast_counts, posts_with_forecasts

REVIEWED_POSTS = 300  # the latest


@dataclass(frozen=True)
class Review:
    kinds: list[Kind]  # of post that have results
    kind: Kind  # the one reviewed
    proof: Proof | None  # None until a post with a forecast has settled
    held_out: int  # of the proof's posts
    outcomes: dict[Outcome, int]  # of the same
    better: list[Result]  # the biggest surprises among the recent posts
    worse: list[Result]
    spans: list[Span]  # the latest weeks and months that can be summed up


def review(scorers: Scorers, author: StoredAuthor, kind: Kind | None = None) -> Review:
    """Without a kind, of the original posts if they have results."""
    forecast_new_posts(scorers, author)
    with scorers.app.database.snapshot() as connection:
        kinds = list(forecast_counts(connection, author.id))
        kind = kind or next(iter(kinds), "original")
        found = posts_with_forecasts(connection, author, HAS_FORECAST, kind=kind, limit=REVIEWED_POSTS)
        spans = latest_spans(connection, author)
    settled = [result for result in results_of(found) if result.actual is not None and not result.left_out]
    judged = [result for result in settled if result.goal == settled[0].goal]  # two goals' counts do not compare
    scores, counts = np.array([(result.score, result.actual) for result in reversed(judged)]).reshape(-1, 2).T
    return Review(
        kinds=kinds,
        kind=kind,
        proof=proof_of(scores, counts, judged[0].goal) if judged else None,
        held_out=sum(result.held_out for result in judged),
        outcomes=dict(Counter(result.outcome for result in judged if result.outcome)),
        better=surprises(settled[:RECENT_POSTS], "above"),
        worse=surprises(settled[:RECENT_POSTS], "below"),
        spans=spans,
    )
