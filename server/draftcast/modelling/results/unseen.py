"""Scores of published posts, each by a model that had seen neither its counts nor any later post's."""

from collections.abc import Iterator, Sequence
from datetime import datetime

import numpy as np

from draftcast.modelling.scoring.forecasts import forecasts_around
from draftcast.modelling.scoring.scorer import Scorer
from draftcast.modelling.scoring.scores import Score
from draftcast.modelling.training.calibration import DAY, fit_range, fit_score_scale
from draftcast.modelling.training.personal import PersonalModel
from draftcast.modelling.training.recipes import PostChoice
from draftcast.modelling.training.selection import log_counts, usable_posts, with_count
from draftcast.posts import Post


def new_scores(scorer: Scorer, posts: Sequence[Post], known_until: datetime | None) -> Iterator[tuple[Post, Score]]:
    """Of those posts that came after all that the scorer has learned from.

    The pooled model reads the counts of the scorer's history, which must end at `known_until`. Without that time it
    scores nothing.
    """

    def is_unseen(post: Post) -> bool:
        if part := scorer.part(post.kind):
            return post.created_at.timestamp() > part.latest
        return known_until is not None and post.created_at > known_until

    unseen = [post for post in posts if is_unseen(post) and not scorer.why_unscored(post)]
    return zip(unseen, scorer.score([post.draft for post in unseen]), strict=True)


def held_out_scores(model: PersonalModel, posts: Sequence[Post], choice: PostChoice) -> Iterator[tuple[Post, Score]]:
    """Of the posts in the track record of a model just trained on `posts`.

    The model's own scale and ranges were fitted to these posts' counts, so here both come from the posts before them.
    """
    counted = with_count(usable_posts(posts, choice), model.goal)
    for kind, part in model.parts.items():
        record, own = part.track_record, [post for post in counted if post.kind == kind]
        earlier, held = own[: -len(record.times)], own[-len(record.times) :]
        actual = log_counts(earlier, [model.goal])[:, 0]
        ages = (record.times - earlier[-1].created_at.timestamp()) / DAY
        forecasts = forecasts_around(record.predicted, fit_range(np.empty(0), actual), ages)
        nothing_shown = np.zeros(1)  # so the scale trusts a lead as far as other authors' records do
        scores = fit_score_scale(nothing_shown, nothing_shown, record.merit, actual).scores(record.merit).tolist()
        for post, score, forecast in zip(held, scores, forecasts, strict=True):
            yield post, Score(score, "personal", model.goal, forecast={model.goal: forecast})
