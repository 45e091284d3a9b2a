import pytest

from draftcast.history.native import parse_post
from draftcast.modelling.hosting.registry import Plugins
from draftcast.modelling.saving.pooled_file import load_pooled
from draftcast.modelling.scoring.scorer import Scorer
from draftcast.modelling.training.personal import train_personal
from draftcast.modelling.training.predictor import RecipeFitter
from draftcast.plugin import OfflineContext


@pytest.fixture(scope="session")
def plugins():
    return Plugins.discover()


@pytest.fixture(scope="session")
def context():
    return OfflineContext()


@pytest.fixture(scope="session")
def pooled(plugins, context):
    return load_pooled(None, plugins, context, download=True)


@pytest.fixture(scope="session")
def learn(plugins, context, pooled):
    """From native records to a scorer with a personal model."""

    def learn(records, recipe=None, **choices):
        fitter = RecipeFitter(recipe or plugins.recipe("default", "author"), plugins, context)
        return Scorer(pooled, train_personal(list(map(parse_post, records)), fitter, pooled, **choices))

    return learn
