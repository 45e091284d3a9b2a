"""What works for one author, and how their model's forecasts compared with what happened."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

import numpy as np

from draftcast.errors import NotFoundError
from draftcast.modelling.insights.overview import Insights, insights_of
from draftcast.modelling.results.proof import Proof, proof_of
from draftcast.modelling.training.personal import PersonalModel
from draftcast.posts import Goal
from draftcast.services.application import Application
from draftcast.services.models.versions import load_version
from draftcast.services.writing.scoring import Scorers
from draftcast.store.authors import StoredAuthor
from draftcast.store.models import version_in_use
from draftcast.store.posts import author_posts

MOST_POSTS = 50_000  # the latest


@dataclass(frozen=True)
class HeldOutPost:
    created_at: datetime
    predicted: float
    actual: int


@dataclass(frozen=True)
class Record:
    """Of the model that scores, on posts that it had not yet seen."""

    goal: Goal
    proof: Proof
    summary: dict[str, Any]
    posts: list[HeldOutPost]


def insights(app: Application, author: StoredAuthor) -> Insights:
    with app.database.read() as connection:
        version = version_in_use(connection, author.id)
    return _insights(app, author, author.goal or (version.goal if version else None))


@lru_cache(maxsize=64)
def _insights(app: Application, author: StoredAuthor, goal: Goal | None) -> Insights:
    """The author's revision moves with every change of their posts."""
    with app.database.read() as connection:
        history = author_posts(connection, author, kind="original", latest=MOST_POSTS)
    return insights_of(history, goal, author.time_zone)


def track_record(scorers: Scorers, author: StoredAuthor) -> Record:
    version = scorers.scoring_version(author)
    model = version and load_version(scorers.app, version)
    if not isinstance(model, PersonalModel):
        raise NotFoundError(f"{author} has no working model of its own. Train one first.")
    record = model.main_part.track_record
    predicted, actual = np.expm1(np.clip([record.predicted, record.actual], 0, 30)).tolist()
    posts = [
        HeldOutPost(datetime.fromtimestamp(time, UTC), forecast, round(count))
        for time, forecast, count in zip(record.times.tolist(), predicted, actual, strict=True)
    ]
    proof = proof_of(record.merit, np.round(actual), model.goal)
    return Record(model.goal, proof, record.summary(), posts)
