"""The pooled model's file: a variant for each set of families that a machine may have, the fullest first."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path

import numpy as np

from draftcast.errors import DraftcastError, TurnedOffError, UnavailableError, UnusableModelError
from draftcast.modelling.hosting.registry import BUILT_IN_PACKAGE, Plugins, options_of
from draftcast.modelling.saving.packing import pack, unpack
from draftcast.modelling.training.neutral import neutral_model
from draftcast.modelling.training.pooled import PooledModel
from draftcast.plugin import Context

ARRIVED = "It is here now, and the next training will use it."


def save_pooled(variants: list[PooledModel], plugins: Plugins) -> bytes:
    return pack(
        [
            {
                "families": {family.name: options_of(family) for family in variant.predictor.families},
                "model": np.frombuffer(pack(variant, plugins), np.uint8),
            }
            for variant in variants
        ],
        plugins,
    )


def load_pooled(path: Path | None, plugins: Plugins, context: Context, *, download: bool = False) -> PooledModel:
    """The fullest variant that works here, from `path` or else the shipped file."""
    source = path or files(BUILT_IN_PACKAGE) / "default" / "pooled.model"
    try:
        variants = unpack(source.read_bytes(), plugins, context)
    except (OSError, UnusableModelError) as error:
        raise UnusableModelError(f"Cannot read the pooled model {source}: {error}") from error
    if download:
        for name, options in variants[0]["families"].items():
            with suppress(DraftcastError):  # the variant that needs it fails below, with the reason
                plugins.family(name, options, context).prepare()
    by_identity = {hashlib.sha256(variant["model"]).hexdigest()[:16]: variant for variant in variants}

    def load(identity: str, why_lacking: str) -> PooledModel:
        variant = by_identity[identity]
        model: PooledModel = unpack(variant["model"].tobytes(), plugins, context)
        lacking = (name for name in variants[0]["families"] if name not in variant["families"])
        return replace(model, identity=identity, missing=dict.fromkeys(lacking, why_lacking), sibling=sibling)

    @cache
    def sibling(identity: str) -> PooledModel | None:
        return load(identity, ARRIVED) if identity in by_identity else None

    problem = None
    for identity in by_identity:
        try:
            return load(identity, _why_lacking(problem and problem.__cause__))
        except UnusableModelError as error:
            problem = error
    if problem and isinstance(problem.__cause__, TurnedOffError):
        return neutral_model(problem.__cause__.plugin)
    raise UnusableModelError(f"No variant of the pooled model works here. {problem}")


def _why_lacking(cause: BaseException | None) -> str:
    if isinstance(cause, TurnedOffError):
        return f"It is {cause.WHY}."
    return (
        str(cause)
        if isinstance(cause, UnavailableError)
        else "The general model was fitted with another version of it."
    )
