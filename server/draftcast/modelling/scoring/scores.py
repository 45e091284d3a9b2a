"""A score, and the notes that may come with it."""

from dataclasses import dataclass, field
from typing import Literal

from draftcast.modelling.training.selection import MIN_POSTS
from draftcast.posts import Goal


@dataclass(frozen=True)
class Forecast:
    low: float
    typical: float
    high: float


@dataclass(frozen=True)
class Note:
    """Something that the author should know about a score."""

    code: str
    message: str


NO_SKILL = Note("no_skill", "On your latest posts the model did no better than chance, so scores stay near 50.")
FEW_ORIGINALS = Note(
    "no_model", f"This is a general score, since a model of your own needs {MIN_POSTS} original posts."
)
IN_ENGLISH = Note(
    "other_language", "This is in English and your posts hardly ever are, so the score allows for readers who skip it."
)
NOTHING_SAID = Note("not_scorable", "There is nothing to judge yet. Write a few words.")


@dataclass(frozen=True)
class Score:
    score: float
    basis: Literal["personal", "pooled"]
    goal: Goal
    response_chance: float | None = None
    forecast: dict[str, Forecast] = field(default_factory=dict)
    scorable: bool = True  # if not, the score is 50 and a note says why
    notes: tuple[Note, ...] = ()
    over_limit: int = 0  # characters too many for the author's network


def missing_notes(missing: dict[str, str]) -> tuple[Note, ...]:
    return tuple(Note("missing_family", f"Scored without '{name}'. {why}") for name, why in missing.items())
