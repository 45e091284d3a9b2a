"""One model across every author: the chance of any reply or repost."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from zoneinfo import ZoneInfo

import numpy as np

from draftcast.errors import TooFewPostsError
from draftcast.modelling.hosting.batches import Batch
from draftcast.modelling.training.predictor import Predictor, RecipeFitter
from draftcast.modelling.training.selection import known_responses, usable_posts, with_count
from draftcast.normalising import D, as_typed
from draftcast.plugin import Array
from draftcast.posts import Count, Draft, Post

MIN_POSTS = 200
MIN_OF_EACH_OUTCOME = 10


@dataclass
class ResponseModel:
    recipe: str
    predictor: Predictor
    zones: dict[str, str]  # by author, where not UTC
    posts: int
    seen: dict[str, int] = field(default_factory=dict)  # how many of each author's posts it learned from
    responses: list[Count] = field(default_factory=list)  # the counts that most of those had

    def response_chances(self, drafts: Sequence[Draft]) -> Array:
        batch = Batch([in_own_zone(draft, self.zones) for draft in drafts])
        return np.clip(self.predictor.predict(batch).points[:, 0], 0, 1)


def in_own_zone(draft: D, zones: Mapping[str, str]) -> D:
    return as_typed(draft, ZoneInfo(zones.get(str(draft.author), "UTC")))


def responded(posts: Sequence[Post]) -> Array:
    return np.array([[bool(post.responses)] for post in posts], dtype=float).reshape(-1, 1)


def are_enough(posts: int, answered: int) -> bool:
    return posts >= MIN_POSTS and min(answered, posts - answered) >= MIN_OF_EACH_OUTCOME


def train_response_model(posts: Sequence[Post], fitter: RecipeFitter, zones: Mapping[str, str]) -> ResponseModel:
    choice = fitter.recipe.posts
    chosen = with_count(usable_posts(posts, choice), "responses")[-(choice.most_recent or 0) :]
    outcomes = responded(chosen)
    answered = int(outcomes.sum())
    if not are_enough(len(chosen), answered):
        raise TooFewPostsError(
            f"The response model needs {MIN_POSTS} settled posts, {MIN_OF_EACH_OUTCOME} of them with a response and "
            f"{MIN_OF_EACH_OUTCOME} without. The server has {len(chosen):,}, {answered:,} with one. Import more."
        )
    fitter.prepare()
    fitter.context.report(f"Measuring {len(chosen):,} posts", 0, 2)
    chosen = [in_own_zone(post, zones) for post in chosen]
    batch = fitter.batch(chosen)
    fitter.context.report("Learning from them", 1, 2)
    predictor = fitter.fit(chosen, batch, outcomes)
    seen = dict(Counter(str(post.author) for post in chosen))
    return ResponseModel(fitter.recipe.name, predictor, dict(zones), len(chosen), seen, known_responses(chosen))
