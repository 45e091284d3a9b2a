"""The pooled model: what tends to do well for any author. It scores newcomers, and is each personal model's prior."""

from dataclasses import dataclass

from draftcast.modelling.hosting.batches import Batch
from draftcast.modelling.training.calibration import ScoreScale
from draftcast.modelling.training.predictor import Predictor
from draftcast.plugin import Array


@dataclass
class PooledModel:
    """The first output scores drafts, and the last is the prior. Both are in spreads from an author's usual result."""

    identity: str
    predictor: Predictor
    scale: ScoreScale
    missing: dict[str, str]  # family name → why this machine scores without it

    def prior(self, batch: Batch) -> Array:
        """A personal learner's offset."""
        return self.predictor.predict(batch).points[:, -1]
