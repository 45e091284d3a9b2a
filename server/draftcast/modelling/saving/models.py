"""A model version: saved so that it reloads to the same predictions, with a record of what made it."""

from collections.abc import Sequence
from datetime import UTC, datetime

import numpy as np

from draftcast.errors import UnusableModelError
from draftcast.modelling.hosting.batches import Batch
from draftcast.modelling.hosting.registry import Plugins
from draftcast.modelling.saving.packing import pack, unpack
from draftcast.modelling.training.personal import PersonalModel
from draftcast.modelling.training.pooled import PooledModel
from draftcast.modelling.training.response import ResponseModel
from draftcast.plugin import Array, Context, Draft

Model = PersonalModel | ResponseModel

SAME_PROCESS, OTHER_PROCESSOR = 1e-5, 0.1  # how far a reloaded prediction may move; integer kernels differ by CPU
_PROBE = Draft("3 reasons to read this, @you: https://example.org #news", created_at=datetime(2020, 1, 1, tzinfo=UTC))


def save_model(model: Model, plugins: Plugins, context: Context, samples: Sequence[Draft] = ()) -> bytes:
    """Refuses a model that predicts `samples` otherwise once reloaded. Give a read-only context."""
    blob = pack({"model": model, "probe": _predictions(model, [_PROBE])}, plugins)
    drafts = [_PROBE, *samples]
    reloaded = unpack(blob, plugins, context)["model"]
    if not np.allclose(_predictions(model, drafts), _predictions(reloaded, drafts), atol=SAME_PROCESS):
        raise UnusableModelError(
            "The model predicts differently once saved and loaded, which is a plugin's fault.",
            command_line="`draftcast plugins check NAME` finds the plugin.",
        )
    return blob


def load_model(blob: bytes, plugins: Plugins, context: Context, pooled: PooledModel) -> Model:
    """Raises `UnusableModelError` rather than give a model whose scores would have changed."""
    saved = unpack(blob, plugins, context)
    model: Model = saved["model"]
    if isinstance(model, PersonalModel) and model.prior:
        pooled.variant(model.prior)
    if not np.allclose(saved["probe"], _predictions(model, [_PROBE]), atol=OTHER_PROCESSOR):
        raise UnusableModelError("A plugin or library no longer gives the values it gave in training. Train again.")
    return model


def _predictions(model: Model, drafts: Sequence[Draft]) -> Array:
    if isinstance(model, ResponseModel):
        return model.response_chances(drafts)
    batch, offset = Batch(drafts), np.zeros(len(drafts)) if model.prior else None
    return np.hstack([part.predictor.predict(batch, offset).points for part in model.parts.values()])
