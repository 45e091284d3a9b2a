"""The papers' experiments, which ship as data beside their recipes."""

import tomllib
from importlib.resources import files
from typing import Any

from pydantic import BaseModel, ConfigDict

from draftcast.modelling.hosting.registry import BUILT_IN_PACKAGE
from draftcast.modelling.training.recipes import LearnerChoice, Recipe


class Row(BaseModel):
    """Every other key is a family that the row adds, with its options."""

    model_config = ConfigDict(extra="allow")
    label: str
    learner: str | None = None
    paper: float | None = None  # the published figure
    starred: bool = False  # whether the paper found it significant

    def recipe(self, baseline: Recipe) -> Recipe:
        learner = LearnerChoice(name=self.learner) if self.learner else baseline.learner
        families = baseline.families | (self.model_extra or {})
        return baseline.model_copy(update={"families": families, "learner": learner})


class PaperTable(BaseModel):
    title: str
    rows: list[Row]


class Experiments(BaseModel):
    recipe: str
    families: dict[str, dict[str, Any]] | None = None  # in place of the recipe's, for the baseline
    tables: list[PaperTable]

    def baseline(self, recipe: Recipe) -> Recipe:
        return recipe.model_copy(update={"families": self.families or recipe.families})


def built_in_experiments(paper: str) -> Experiments:
    text = (files(BUILT_IN_PACKAGE) / paper / "experiments.toml").read_text(encoding="utf-8")
    return Experiments.model_validate(tomllib.loads(text))
