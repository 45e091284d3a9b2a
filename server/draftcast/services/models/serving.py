"""Which of a model's versions really scores. It is the one in use, unless that fails."""

from dataclasses import dataclass

from draftcast.services.models.versions import ModelHistory, model_history
from draftcast.services.writing.scoring import Scorers
from draftcast.store.authors import StoredAuthor


@dataclass(frozen=True)
class ServedHistory(ModelHistory):
    scoring: int | None  # the id of the version that scores; None where none works


def served_history(scorers: Scorers, author: StoredAuthor | None) -> ServedHistory:
    """Without an author, the response model's."""
    version = scorers.scoring_version(author)
    scorers.problems.flush()  # so that a failure found just now is listed
    return ServedHistory(**vars(model_history(scorers.app, author)), scoring=version.id if version else None)
