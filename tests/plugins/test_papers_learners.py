import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVR, NuSVR
from tests.plugins.making import rows

from draftcast_plugins.artzi.learners.maximum_entropy import MaximumEntropy
from draftcast_plugins.common.boosted_trees import BoostedTrees
from draftcast_plugins.sun_chan.learners.linear_m5 import LinearM5
from draftcast_plugins.sun_chan.learners.neural_network import NeuralNetwork
from draftcast_plugins.sun_chan.learners.svr import EpsilonSvr, NuSvr

RANDOM = np.random.default_rng(0)
INPUTS, LATER = np.split(RANDOM.normal(size=(1000, 6)).round(1) * [1, 50, 1, 1, 1, 1], [400])
COUNTS = 3 + INPUTS[:, 0] - INPUTS[:, 1] / 100 + RANDOM.normal(0, 0.3, 400)
RESPONDED = (COUNTS + INPUTS[:, 2] * INPUTS[:, 3] > 3).astype(float)
REGRESSIONS = [LinearM5, NeuralNetwork, EpsilonSvr, NuSvr]


def predictions(learner, targets, inputs=INPUTS, later=LATER):
    learner.fit(rows(inputs), targets.reshape(len(inputs), -1))
    return learner.predict(rows(later)).points.squeeze()


@pytest.mark.parametrize(
    ("learner", "reference"),
    [
        (BoostedTrees(min_leaf_posts=5), BoostedTrees(min_leaf_posts=5).estimator()),
        (BoostedTrees(min_leaf_posts=300), BoostedTrees(min_leaf_posts=300).estimator()),  # no tree can split
        (MaximumEntropy(), make_pipeline(StandardScaler(), LogisticRegression())),
    ],
)
def test_chances_from_arrays_are_scikit_learns(learner, reference):
    expected = reference.fit(INPUTS, RESPONDED).predict_proba(LATER)[:, 1]
    assert predictions(learner, RESPONDED) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(("learner", "reference"), [(EpsilonSvr(), SVR(gamma="auto")), (NuSvr(), NuSVR(gamma="auto"))])
def test_support_vectors_are_libsvms_on_inputs_scaled_to_0_1(learner, reference):
    expected = make_pipeline(MinMaxScaler(), reference).fit(INPUTS, COUNTS).predict(LATER)
    assert predictions(learner, COUNTS) == pytest.approx(expected, abs=0.01)


def test_support_vectors_come_from_the_latest_posts_only():
    learner = EpsilonSvr(most_posts=100)
    assert predictions(learner, np.where(np.arange(400) < 300, 50, COUNTS)).max() < 10
    assert len(learner.vectors_) <= 100


def test_m5_drops_useless_and_repeated_columns_and_fits_the_rest_by_least_squares():
    inputs = np.column_stack([INPUTS, INPUTS[:, 0] + RANDOM.normal(0, 1e-3, 400), np.ones(400)])
    learner = LinearM5()
    predicted = predictions(learner, COUNTS, inputs, inputs)
    kept = np.flatnonzero(learner.weights_[:, 0])
    assert 1 in kept
    assert (0 in kept) != (6 in kept)
    assert len(kept) <= 4
    assert predicted == pytest.approx(
        LinearRegression().fit(inputs[:, kept], COUNTS).predict(inputs[:, kept]), abs=1e-5
    )


@pytest.mark.parametrize("extra", [0, 300])
def test_the_network_has_the_papers_shape_and_learns_however_wide(extra):
    inputs, learner = np.column_stack([INPUTS, *[INPUTS[:, 0]] * extra]), NeuralNetwork()
    predicted = predictions(learner, COUNTS, inputs, inputs)
    assert learner.networks_[0][0].shape == (6 + extra, 4 + extra // 2)
    assert np.abs(predicted - COUNTS).mean() < 0.6 * np.abs(COUNTS - COUNTS.mean()).mean()


@pytest.mark.parametrize("learner", REGRESSIONS)
def test_each_target_is_learned_from_the_posts_that_have_it(learner):
    partly = np.where(np.arange(400) % 2, np.nan, 6 - COUNTS)
    first, second, constant = predictions(learner(), np.column_stack([COUNTS, partly, np.zeros(400)])).T
    truth = LATER[:, 0] - LATER[:, 1] / 100
    assert np.corrcoef(first, truth)[0, 1] > 0.9 > -0.9 > np.corrcoef(second, truth)[0, 1]
    assert np.abs(constant).max() < 0.11
