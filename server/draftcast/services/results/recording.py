"""Records what is expected of posts, before any model learns from them."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from datetime import datetime, timedelta

from draftcast.errors import DraftcastError
from draftcast.modelling.results.unseen import held_out_scores, new_scores
from draftcast.modelling.scoring.scorer import Scorer
from draftcast.modelling.scoring.scores import Score
from draftcast.modelling.training.personal import PersonalModel
from draftcast.modelling.training.recipes import PostChoice
from draftcast.posts import KINDS, Draft, Post
from draftcast.services.application import Application
from draftcast.services.people.access import OWNER
from draftcast.services.writing.scoring import HISTORY_POSTS, Scorers
from draftcast.store.authors import StoredAuthor
from draftcast.store.database import now
from draftcast.store.forecasts import StoredForecast, add_forecasts, posts_with_forecasts
from draftcast.store.models import version_in_use
from draftcast.store.posts import author_posts, post_key

log = logging.getLogger(__name__)

LATEST_POSTS = 200  # of each kind: any older new post gets no forecast


def forecast_new_posts(scorers: Scorers, author: StoredAuthor, known_until: datetime | None = None) -> None:
    """Safe to repeat, so training and the results call it too, for what a bulk or interrupted import has left.

    A model that fails stops none of its callers.
    """
    database = scorers.app.database
    with database.snapshot() as connection:
        if known_until is None and version_in_use(connection, author.id) is None:
            return
        latest = [
            it for kind in KINDS for it in posts_with_forecasts(connection, author, kind=kind, limit=LATEST_POSTS)
        ]
    waiting = [each.post for each in reversed(latest) if each.expected is None]

    def score(scorer: Scorer, _drafts: list[Draft]) -> list[tuple[Post, Score]]:
        history: list[Post] = []
        if known_until and scorer.part("original") is None:
            with database.read() as connection:
                just_after = known_until + timedelta.resolution
                history = author_posts(connection, author, kind="original", latest=HISTORY_POSTS, before=just_after)
        return list(new_scores(replace(scorer, history=history, response_model=None), waiting, known_until))

    try:
        scored = scorers.use([waiting[0].draft], OWNER, score) if waiting else []
    except DraftcastError as error:
        log.warning("The new posts of %s got no forecast. %s", author, error)
    else:
        _record(scorers.app, author, scored, held_out=False)


def record_held_out(
    app: Application, author: StoredAuthor, model: PersonalModel, posts: Sequence[Post], choice: PostChoice
) -> None:
    """After a training, for those of its held-out posts that have no forecast yet."""
    _record(app, author, held_out_scores(model, posts, choice), held_out=True)


def _record(app: Application, author: StoredAuthor, scored: Iterable[tuple[Post, Score]], *, held_out: bool) -> None:
    by_post = {
        post_key(post): StoredForecast(it.score, it.basis, it.goal, asdict(it)["forecast"], held_out, now())
        for post, it in scored
    }
    if by_post:
        with app.database.write() as connection:
            add_forecasts(connection, author.id, by_post)
