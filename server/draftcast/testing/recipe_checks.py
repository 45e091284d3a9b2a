"""The check on a recipe: that its parts are installed, take its options, and fit together."""

from typing import NamedTuple

import numpy as np

from draftcast.errors import DraftcastError
from draftcast.modelling.hosting.registry import Plugins
from draftcast.modelling.training.predictor import RecipeFitter
from draftcast.modelling.training.recipes import Recipe
from draftcast.plugin import OfflineContext
from draftcast.testing import samples
from draftcast.testing.failures import FlawError


class RecipeSubject(NamedTuple):
    name: str
    recipe: Recipe
    plugins: Plugins


def recipe_trains(subject: RecipeSubject) -> None:
    try:
        _train(subject.recipe.model_copy(update={"installed_families": False}), subject.plugins)  # its own parts alone
    except DraftcastError as error:
        raise FlawError(str(error)) from error.__cause__


def _train(recipe: Recipe, plugins: Plugins) -> None:
    fitter, posts = RecipeFitter(recipe, plugins, OfflineContext()), samples.sample_posts(samples.TRAINING)
    fitter.prepare()
    batch, targets = fitter.batch(posts), samples.sample_targets(fitter.learner().task)
    offset = np.zeros(len(posts)) if recipe.pooled_prior else None
    fitter.fit(posts, batch, targets, offset).predict(batch, offset)
