"""Tries many recipes on one split, fitting each family and each learner only once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import median
from time import perf_counter
from typing import TypeVar

from draftcast.errors import TooFewPostsError
from draftcast.modelling.evaluation.splits import Split, targets_of
from draftcast.modelling.hosting.batches import Batch
from draftcast.modelling.hosting.registry import options_of
from draftcast.modelling.training.pooled import PooledModel, blend_for
from draftcast.modelling.training.predictor import Predictor, RecipeFitter, fit_family, fit_learner
from draftcast.modelling.training.recipes import PostChoice
from draftcast.modelling.training.selection import MIN_POSTS, usable_posts
from draftcast.plugin import Array, Block, Family, Post, Rows

T = TypeVar("T")

TIMED_DRAFTS = 15


@dataclass
class FittedFamily:
    family: Family
    block: Block  # of the earlier posts
    judged: Batch

    @cached_property
    def milliseconds(self) -> float:
        drafts = self.judged.drafts[:TIMED_DRAFTS]
        return _median_milliseconds(self.family.transform, [[replace(draft)] for draft in drafts])


@dataclass
class Trial:
    """One recipe, fitted on the earlier posts."""

    families: list[FittedFamily]
    predictor: Predictor
    rows: Rows
    targets: Array
    judged: Batch
    offset: Array | None  # of the judged drafts

    @cached_property
    def predicted(self) -> Array:
        points: Array = self.predictor.predict(self.judged, self.offset).points[:, 0]
        return points

    @cached_property
    def milliseconds(self) -> float:
        """What the families and the learner take to score one draft."""
        rows = self.predictor.rows(self.judged, self.offset)
        single = [rows.take(slice(row, row + 1)) for row in range(min(len(rows), TIMED_DRAFTS))]
        learning = _median_milliseconds(self.predictor.learner.predict, single)
        return learning + sum(fitted.milliseconds for fitted in self.families)


@dataclass
class _Shelf:
    """All that is fitted on one choice of the earlier posts."""

    posts: list[Post]
    batch: Batch
    families: dict[str, FittedFamily] = field(default_factory=dict)
    trials: dict[str, Trial] = field(default_factory=dict)


class Bench:
    def __init__(self, split: Split, pooled: PooledModel | None = None) -> None:
        self.split, self.pooled = split, pooled
        self.judged = Batch(split.later)
        self._shelves: dict[tuple[int, ...], _Shelf] = {}

    def trial(self, fitter: RecipeFitter) -> Trial:
        shelf, learner = self._shelf(fitter.recipe.posts), fitter.learner()
        pooled = self._prior(fitter)
        families = {repr((family.name, options_of(family))): family for family in fitter.families()}
        key = repr((list(families), learner.name, options_of(learner), pooled is None))
        if key not in shelf.trials:
            for name, family in families.items():
                if name not in shelf.families:
                    block = fit_family(family, shelf.posts, shelf.batch)
                    shelf.families[name] = FittedFamily(family, block, self.judged)
            fitted = [shelf.families[name] for name in families]
            before, after = (pooled.prior(shelf.batch), pooled.prior(self.judged)) if pooled else (None, None)
            rows = Rows(tuple(each.block for each in fitted), shelf.batch.times, before)
            targets = targets_of(shelf.posts, self.split.target)
            predictor = fit_learner(learner, [each.family for each in fitted], rows, targets)
            shelf.trials[key] = Trial(fitted, predictor, rows, targets[:, 0], self.judged, after)
        return shelf.trials[key]

    def _prior(self, fitter: RecipeFitter) -> PooledModel | None:
        if self.pooled is None or not fitter.recipe.pooled_prior or self.split.target == "responses":
            return None
        return self.pooled.adapted(fitter.adapted).blended(blend_for(self.split.earlier, self.split.target))

    def _shelf(self, choice: PostChoice) -> _Shelf:
        posts = usable_posts(self.split.earlier, choice)[-(choice.most_recent or 0) :]
        if len(posts) < MIN_POSTS:
            raise TooFewPostsError(
                f"A recipe's choice of posts leaves {len(posts)} to learn from; it needs {MIN_POSTS}."
            )
        return self._shelves.setdefault(tuple(map(id, posts)), _Shelf(posts, Batch([post.draft for post in posts])))


def _median_milliseconds(work: Callable[[T], object], inputs: Sequence[T]) -> float:
    def timed(each: T) -> float:
        start = perf_counter()
        work(each)
        return 1000 * (perf_counter() - start)

    return median(map(timed, inputs))
