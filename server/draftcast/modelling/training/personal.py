"""An author's own model: a part for each kind of post that they have enough of."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from zoneinfo import ZoneInfo

import numpy as np

from draftcast.errors import TooFewPostsError
from draftcast.modelling.hosting.batches import Batch
from draftcast.modelling.training.calibration import (
    NoSkillScale,
    Range,
    ResponseCurve,
    ScoreScale,
    fit_range,
    fit_response_curve,
    fit_score_scale,
)
from draftcast.modelling.training.goals import flat_goal
from draftcast.modelling.training.languages import shuns_english
from draftcast.modelling.training.pooled import EVERYDAY, Blend, PooledModel, blend_for
from draftcast.modelling.training.predictor import Options, Predictor, RecipeFitter
from draftcast.modelling.training.selection import (
    ALWAYS_ENOUGH,
    MIN_POSTS,
    Target,
    default_goal,
    log_counts,
    usable_posts,
    with_count,
)
from draftcast.modelling.training.track_record import TrackRecord, rolling_mean
from draftcast.normalising import as_typed
from draftcast.plugin import Array, Prediction
from draftcast.plugin.earlier import in_sequence
from draftcast.posts import KINDS, RECENT_POSTS, Goal, Kind, Post

HELD_OUT_SHARE, MOST_HELD_OUT = 0.25, 300


@dataclass
class Part:
    predictor: Predictor
    targets: list[Target]  # the learner's columns, the goal first
    scale: ScoreScale
    ranges: list[Range]
    response: ResponseCurve | None
    track_record: TrackRecord
    usual_spread: Array | None  # of the recent posts, where the learner gives one
    posts: int
    latest: float  # the time of the newest post learned from

    @property
    def no_skill(self) -> bool:
        return self.track_record.verdict == "no_skill"

    @property
    def earned_scale(self) -> ScoreScale:
        """The scale, as far as the track record bears it out."""
        return NoSkillScale(**vars(self.scale)) if self.no_skill else self.scale


@dataclass
class PersonalModel:
    recipe: str
    goal: Goal
    zone: str
    parts: dict[Kind, Part]
    prior: str | None  # the identity of the pooled model that gave the offsets
    missing: dict[str, str]  # family name → why training went without it
    adapted: Options = field(default_factory=dict)  # the options that the posts called for
    blend: Blend = EVERYDAY  # of the pooled model's audiences
    shuns_english: bool = False
    flat_goal: str | None = None  # what would help, where the goal hardly varies

    @property
    def main_part(self) -> Part:
        return next(iter(self.parts.values()))


def merit_of(prediction: Prediction) -> Array:
    """On the goal."""
    merit: Array = (prediction.points if prediction.merit is None else prediction.merit)[:, 0]
    return merit


def spread_of(prediction: Prediction, usual: Array | None) -> Array:
    """How many times wider than usual each range is."""
    if prediction.spread is None or usual is None:
        return np.ones_like(prediction.points)
    spread: Array = np.clip(prediction.spread / np.maximum(usual, 1e-9), 0.25, 4)
    return spread


def train_personal(
    posts: Sequence[Post],
    fitter: RecipeFitter,
    pooled: PooledModel | None,
    goal: Goal | None = None,
    zone: str = "UTC",
    previous_goal: Goal | None = None,
) -> PersonalModel:
    """`previous_goal` is the one that the last training picked, where nobody chose one."""
    recipe = fitter.recipe
    usable = usable_posts(posts, recipe.posts)
    goal = goal or recipe.goal or default_goal(usable, previous_goal)
    counted = with_count(usable, goal)
    by_kind = {kind: [post for post in counted if post.kind == kind] for kind in KINDS}
    commonest = max(map(len, by_kind.values()))
    enough = min(MIN_POSTS, max(commonest, ALWAYS_ENOUGH // len(KINDS))) if len(usable) >= ALWAYS_ENOUGH else MIN_POSTS
    if usable and not counted:
        raise TooFewPostsError(
            f"No post has a count of {goal}, which is the goal. Choose another goal, or import more."
        )
    if commonest < enough:
        raise TooFewPostsError(
            f"A personal model needs {MIN_POSTS} original posts with a count of {goal} read at least two days after "
            f"posting. Of the {len(posts):,} posts stored, {len(by_kind['original'])} qualify. Import more history."
        )
    typed = {
        kind: _typed_in_sequence(own[-(recipe.posts.most_recent or 0) :], posts, ZoneInfo(zone))
        for kind, own in by_kind.items()
        if len(own) >= enough
    }
    main = [post.draft for post in next(iter(typed.values()))]
    fitter.adapt(main)
    fitter.prepare()
    blend = blend_for(counted, goal)
    prior = pooled.adapted(fitter.adapted).blended(blend) if pooled and recipe.pooled_prior else None
    parts = {kind: _train_part(own, counted, fitter, prior, goal) for kind, own in typed.items()}
    return PersonalModel(
        recipe.name,
        goal,
        zone,
        parts,
        prior.identity if prior else None,
        fitter.missing,
        fitter.adapted,
        blend,
        shuns_english(main),
        flat_goal(usable, goal),
    )


def _typed_in_sequence(chosen: list[Post], posts: Sequence[Post], zone: ZoneInfo) -> list[Post]:
    """A post that teaches nothing, such as one without counts, still went out before the next."""
    first, wanted = chosen[0], set(map(id, chosen))
    others = [
        post
        for post in posts
        if id(post) not in wanted
        and post.kind == first.kind
        and not post.is_repost
        and first.created_at <= post.created_at < chosen[-1].created_at
    ]
    return in_sequence(as_typed(post, zone) for post in (*chosen, *others))[: len(chosen)]


def _train_part(
    posts: list[Post], of_any_kind: list[Post], fitter: RecipeFitter, prior: PooledModel | None, goal: Goal
) -> Part:
    wanted: list[Target] = [goal, *fitter.recipe.counts, "responses"]
    targets = [target for target in dict.fromkeys(wanted) if with_count(posts, target)]
    actual, batch = log_counts(posts, targets), fitter.batch(posts, prior.predictor if prior else None)
    offset = prior.prior(batch) if prior else None

    cut = len(posts) - min(int(len(posts) * HELD_OUT_SHARE), MOST_HELD_OUT)
    fitter.context.report("Checking on the latest posts", 0, 2)
    blind = blend_for([post for post in of_any_kind if post.created_at < posts[cut].created_at], goal)
    held_offset = prior.blended(blind).prior(batch) if prior and blind != prior.blend else offset
    held = _predict_later(posts, fitter, batch, actual, held_offset, cut)
    fitter.context.report("Learning from every post", 1, 2)
    predictor = fitter.fit(posts, batch, actual, offset)
    recent = slice(-RECENT_POSTS, None)
    usual = predictor.predict(batch.take(recent), None if offset is None else offset[recent])

    errors, times = actual[cut:] - held.points, batch.times
    relative_errors = errors if held.spread is None else errors / held.spread
    return Part(
        predictor=predictor,
        targets=targets,
        scale=fit_score_scale(merit_of(held), actual[cut:, 0], merit_of(usual), actual[:, 0]),
        ranges=[
            fit_range(_known(error), _known(each)) for error, each in zip(relative_errors.T, actual.T, strict=True)
        ],
        response=fit_response_curve(_known(errors[:, -1])) if targets[-1] == "responses" else None,
        track_record=TrackRecord(
            times[cut:], actual[cut:, 0], held.points[:, 0], merit_of(held), rolling_mean(actual[:, 0], cut)
        ),
        usual_spread=None if usual.spread is None else usual.spread.mean(axis=0),
        posts=len(posts),
        latest=float(times[-1]),
    )


def _predict_later(
    posts: list[Post], fitter: RecipeFitter, batch: Batch, actual: Array, offset: Array | None, cut: int
) -> Prediction:
    """Fit on the posts before `cut` and predict the rest; NaN for a count that only the rest have."""
    earlier, later = slice(cut), slice(cut, None)
    seen = ~np.isnan(actual[earlier]).all(axis=0)
    before, after = (None, None) if offset is None else (offset[earlier], offset[later])
    held = fitter.fit(posts[earlier], batch.take(earlier), actual[earlier][:, seen], before).predict(
        batch.take(later), after
    )

    def widened(values: Array) -> Array:
        every_target = np.full_like(actual[later], np.nan)
        every_target[:, seen] = values
        return every_target

    spread = None if held.spread is None else spread_of(held, held.spread.mean(axis=0))
    return Prediction(widened(held.points), held.merit, None if spread is None else widened(spread))


def _known(values: Array) -> Array:
    known: Array = values[~np.isnan(values)]
    return known
