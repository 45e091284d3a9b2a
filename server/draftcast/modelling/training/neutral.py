"""Stands in for the pooled model where a plugin that it needs is turned off, so that authors' own models go on."""

import numpy as np

from draftcast.errors import TurnedOffError
from draftcast.modelling.training.calibration import LOGIT_PER_SPREAD, ScoreScale
from draftcast.modelling.training.pooled import PooledModel
from draftcast.modelling.training.predictor import Predictor
from draftcast.plugin import Learner, Prediction, Rows


class _Indifferent(Learner):
    name = "indifferent"

    def predict(self, rows: Rows) -> Prediction:
        return Prediction(np.zeros((len(rows), 2)))


def neutral_model(turned_off: str) -> PooledModel:
    why = (
        f"It is {TurnedOffError.WHY}, and the general model needs it. "
        "Every draft scores 50 until its account has a model of its own."
    )
    return PooledModel("none", Predictor([], _Indifferent(), [], 2), ScoreScale(0, LOGIT_PER_SPREAD), {turned_off: why})
