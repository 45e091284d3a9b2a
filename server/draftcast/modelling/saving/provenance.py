"""The versions of everything that made a model."""

import json
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from zlib import crc32

from draftcast.errors import DraftcastError
from draftcast.modelling.hosting.blame import blaming
from draftcast.modelling.hosting.registry import OWN_DISTRIBUTION
from draftcast.modelling.training.pooled import PooledModel
from draftcast.modelling.training.predictor import Options, RecipeFitter

POOLED = "pooled model"  # as stored with every model; users know it as the general model
LIBRARIES = "draftcast gensim icu4py numpy onnxruntime scikit-learn scipy sentencepiece tokenizers".split()
TRAINING = "3"  # change it when the same posts and recipe would give another model
ADAPTED = "adapted options"


def provenance(fitter: RecipeFitter, pooled: PooledModel) -> dict[str, str]:
    """The versions that a training would use now. A model recorded with any others is stale."""
    versions = _library_versions() | {"training": TRAINING}
    turned_on = (name for name in fitter.options if name not in fitter.plugins.turned_off)
    for name in (*turned_on, fitter.recipe.learner.name):
        installed = fitter.plugins.find(name)
        versions[name] = f"{getattr(installed.component, 'version', '')} ({installed.edition})"
    for family in fitter.families():
        with suppress(DraftcastError), blaming(family.name):  # so that a file's arrival counts as a change too
            versions[family.name] += family.fingerprint()
    if any(each.offer == fitter.recipe and each.distribution != OWN_DISTRIBUTION for each in fitter.plugins.installed):
        versions[f"recipe {fitter.recipe.name}"] = f"{crc32(fitter.recipe.model_dump_json().encode()):08x}"
    if fitter.adapted:
        versions[ADAPTED] = json.dumps(fitter.adapted, sort_keys=True)
    return versions | ({POOLED: pooled.adapted(fitter.adapted).identity} if fitter.recipe.pooled_prior else {})


def adapted_in(recorded: Mapping[str, str]) -> Options:
    """The options that a model's posts called for, which hold until those posts change."""
    options: Options = json.loads(recorded.get(ADAPTED, "{}"))
    return options


@cache
def _library_versions() -> dict[str, str]:
    return {library: version(library) for library in LIBRARIES}
