"""The versions of everything that made a model."""

from contextlib import suppress
from functools import cache
from importlib.metadata import version

from draftcast.errors import UnavailableError
from draftcast.modelling.hosting.blame import blaming
from draftcast.modelling.training.pooled import PooledModel
from draftcast.modelling.training.predictor import RecipeFitter

LIBRARIES = ("draftcast", "gensim", "numpy", "onnxruntime", "scikit-learn", "scipy", "tokenizers")


def provenance(fitter: RecipeFitter, pooled: PooledModel) -> dict[str, str]:
    """The versions that a training would use now. A model recorded with any others is stale."""
    versions = dict(_library_versions())
    for name in (*fitter.options, fitter.recipe.learner.name):
        installed = fitter.plugins.find(name)
        versions[name] = f"{getattr(installed.component, 'version', '')} ({installed.edition})"
    for family in fitter.families():
        with suppress(UnavailableError), blaming(family.name):  # so that a file's arrival counts as a change too
            versions[family.name] += family.fingerprint()
    return versions | ({"pooled model": pooled.identity} if fitter.recipe.pooled_prior else {})


@cache
def _library_versions() -> dict[str, str]:
    return {library: version(library) for library in LIBRARIES}
