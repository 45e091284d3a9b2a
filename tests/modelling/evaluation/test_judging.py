from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import ttest_rel
from sklearn.metrics import roc_auc_score
from tests.support.timelines import made_up_timeline, quiet_timeline

from draftcast.errors import TooFewPostsError
from draftcast.history.native import parse_post
from draftcast.modelling.evaluation.bench import Bench
from draftcast.modelling.evaluation.counts import same_week_pairs
from draftcast.modelling.evaluation.responses import area_under_curve
from draftcast.modelling.evaluation.significance import bootstrap, paired_t_test, time_blocks
from draftcast.modelling.evaluation.splits import Timeline, split_network, split_timeline
from draftcast.modelling.evaluation.variants import prepared, vary
from draftcast.modelling.hosting.registry import Plugins
from draftcast.modelling.training.predictor import RecipeFitter
from draftcast.modelling.training.recipes import PostChoice
from draftcast.plugin import OfflineContext
from draftcast_plugins.sun_chan.families.topics import Topics

SUN_CHAN = Plugins.discover().recipe("sun-chan", "author")
POSTS = list(map(parse_post, made_up_timeline()))


def split_for(recipe, posts):
    return (
        split_network(posts, recipe, {})
        if recipe.scope == "network"
        else split_timeline(Timeline("", posts), recipe, 999)
    )


@pytest.mark.parametrize(
    ("name", "scope"), [("sun-chan", "author"), ("default", "author"), ("artzi", "network"), ("default", "network")]
)
def test_changing_the_judged_posts_counts_changes_no_prediction(app, monkeypatch, name, scope):
    monkeypatch.setenv("DRAFTCAST_ENCODER", "none")
    recipe, posts = Plugins.discover().recipe(name, scope), list(map(parse_post, quiet_timeline(count=300)))
    recipe = recipe.model_copy(update={"goal": "reposts"})
    (fitter,) = prepared({name: recipe}, app.plugins, OfflineContext()).values()

    def judge(changed):
        flipped = [replace(post, reposts=0 if post.reposts else 500, likes=7) for post in posts]
        split = split_for(recipe, [flipped[at] if at in changed else post for at, post in enumerate(posts)])
        return split, Bench(split, app.pooled()).trial(fitter).predicted

    split, predicted = judge(())
    cut = len(split.earlier)
    other_split, despite_later = judge(range(cut, 300))
    assert (other_split.actual != split.actual).all()
    assert (despite_later == predicted).all()
    assert (judge(range(cut - 30, cut))[1] != predicted).any()


def test_variants_share_their_fits(app, monkeypatch):
    fits, fit = [], Topics.fit
    monkeypatch.setattr(Topics, "fit", lambda self, posts: fits.append(fit(self, posts)))
    variants = vary(SUN_CHAN, app.plugins, ["linear-m5", "hot-words"], ["pairs"])
    bench = Bench(split_for(SUN_CHAN, POSTS))
    trials = [
        bench.trial(RecipeFitter(recipe, app.plugins, OfflineContext())) for recipe in [*variants.values(), SUN_CHAN]
    ]
    assert len(fits) == 1
    assert len(set(map(id, trials))) == 4


def test_each_recipe_chooses_what_it_learns_from_but_all_are_judged_alike(app):
    bench = Bench(split_for(SUN_CHAN, POSTS))
    brief = SUN_CHAN.model_copy(update={"posts": PostChoice(most_recent=50)})
    trials = [bench.trial(RecipeFitter(recipe, app.plugins, OfflineContext())) for recipe in (SUN_CHAN, brief)]
    assert [(len(trial.rows), len(trial.predicted)) for trial in trials] == [(90, 30), (50, 30)]


def test_no_judged_post_is_as_early_as_one_learned_from():
    tied = [replace(post, created_at=POSTS[85].created_at) if 85 <= at < 95 else post for at, post in enumerate(POSTS)]
    split = split_for(SUN_CHAN, tied[::-1])
    assert max(post.created_at for post in split.earlier) < min(draft.created_at for draft in split.later)
    assert not any(hasattr(draft, "reposts") for draft in split.later)
    with pytest.raises(TooFewPostsError, match="different times"):
        split_for(SUN_CHAN, [replace(post, created_at=POSTS[0].created_at) for post in POSTS])


def test_the_t_test_is_scipys():
    new, old = np.array([[0.5, 0.42, 0.61, 0.33, 0.47], [0.45, 0.41, 0.52, 0.3, 0.4]])
    change, expected = paired_t_test(new - old), ttest_rel(new, old)
    assert (change.p_value, change.low, change.high) == pytest.approx(
        (expected.pvalue, *expected.confidence_interval())
    )
    assert [paired_t_test(each).verdict for each in (new - old, old - new, new - new)] == [
        "better",
        "worse",
        "no clear difference",
    ]


def test_blocks_widen_the_interval_where_neighbours_share_their_luck():
    luck = np.random.default_rng(0).normal(size=50).repeat(20)

    def width(groups):
        change = bootstrap(lambda rows: luck[rows[0]].mean(), [groups], "", 200)
        return change.high - change.low

    assert width(time_blocks(1000)) > 2 * width(np.arange(1000)[:, None])


def test_same_week_pairs_counts_clear_pairs_within_a_week():
    times = np.array([0] * 10 + [8 * 86400] * 2)
    actual = np.array([0, 0.1, 0, 0, 0, 1, 1, 1, 1, 1, 5, 5])
    predicted = np.array([0, 0, 0, 1, 2, 1, 1, 1, 1, 1, -9, -9])  # of 25 pairs: 15 right, 5 tied, 5 wrong
    assert same_week_pairs(times, actual, predicted) == 17.5 / 25
    assert same_week_pairs(times[3:], actual[3:], predicted[3:]) is None


def test_the_area_under_the_curve_is_scikit_learns():
    actual, predicted = np.random.default_rng(0).integers([[2], [6]], size=(2, 200))
    assert area_under_curve(actual, predicted) == pytest.approx(roc_auc_score(actual, predicted))
