import os

import pytest
from tests.testing import flawed

from draftcast.modelling.hosting.declarations import kind_of
from draftcast.modelling.hosting.registry import Plugins
from draftcast.plugin import EstimatorLearner, UnavailableError
from draftcast.testing import ConformanceError, conformance_checks
from draftcast.testing.checks import EDITOR_RULES, FAMILY_RULES, LEARNER_RULES

BUILT_IN = [it.component for it in Plugins.discover().installed if it.distribution == "draftcast" and it.component]


def check_named(name, component, **options):
    return next(check for check in conformance_checks(component, **options) if check.name == name)


@pytest.mark.parametrize(("component", "name", "words"), flawed.FLAWED, ids=[it[0].__name__ for it in flawed.FLAWED])
def test_a_flaw_is_caught_with_how_to_mend_it(component, name, words):
    with pytest.raises(ConformanceError, match=words) as caught:
        check_named(name, component)()
    assert "\nTo mend it: " in str(caught.value)


def test_every_check_has_a_flaw_to_catch():
    caught = {(kind_of(component), name) for component, name, _ in flawed.FLAWED}
    rules = {"family": FAMILY_RULES, "learner": LEARNER_RULES, "editor": EDITOR_RULES}
    assert caught == {(kind, name) for kind in rules for name in rules[kind]}


@pytest.mark.parametrize(
    "component", [flawed.Sound, flawed.SoundLearner, flawed.SoundEditor, *BUILT_IN], ids=lambda it: it.__name__
)
def test_what_is_sound_passes_every_check(component):
    try:
        for check in conformance_checks(component):
            check()
    except UnavailableError as error:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(error))


def test_options_reach_the_checks():
    class Threshold(flawed.Sound):
        shortest: int = 1

        def value(self, draft):
            return 1 / max(len(draft.text), self.shortest)

    check_named("odd-drafts", Threshold)()
    with pytest.raises(ConformanceError, match="ZeroDivisionError"):
        check_named("odd-drafts", Threshold, shortest=0)()
    with pytest.raises(ConformanceError, match="top level of a module"):
        check_named("another-process", Threshold)()


def test_declaring_a_strangers_estimator_lets_it_load():
    class Trusting(flawed.WrapsAStrangersEstimator):
        trusted_types = ("tests.testing.flawed.HomeMadeEstimator",)

    check_named("saves-and-loads", Trusting)()


def wrapped_estimators():
    from sklearn import ensemble, linear_model, neighbors, pipeline, preprocessing, svm

    return [
        ("counts", False, ensemble.HistGradientBoostingRegressor(max_iter=3)),
        ("counts", False, ensemble.GradientBoostingRegressor(n_estimators=3, random_state=0)),
        ("counts", False, neighbors.KNeighborsRegressor()),
        ("counts", False, pipeline.make_pipeline(preprocessing.StandardScaler(), svm.SVR())),
        ("counts", True, linear_model.RidgeCV()),
        ("chance", False, ensemble.RandomForestClassifier(3, random_state=0)),
    ]


def test_ordinary_estimators_need_only_wrapping():
    for task, sparse, estimator in wrapped_estimators():
        body = {"name": "wrapped", "task": task, "sparse": sparse, "estimator": lambda self, same=estimator: same}
        for name in ("interface", "thin-history", "saves-and-loads"):
            check_named(name, type("Wrapped", (EstimatorLearner,), body))()
