"""The pooled model: what tends to do well for any author. It scores newcomers, and is each personal model's prior."""

from collections.abc import Callable
from dataclasses import dataclass, field

from draftcast.errors import UnusableModelError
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
    sibling: Callable[[str], "PooledModel | None"] | None = field(
        default=None, compare=False, metadata={"saved": False}
    )

    def variant(self, identity: str) -> "PooledModel":
        """The one of the same file that a personal model was trained on, perhaps before a download arrived."""
        found = self if identity == self.identity else self.sibling and self.sibling(identity)
        if not found:
            raise UnusableModelError("The model was trained on top of another pooled model. Train it again.")
        return found

    def prior(self, batch: Batch) -> Array:
        """A personal learner's offset."""
        return self.predictor.predict(batch).points[:, -1]
