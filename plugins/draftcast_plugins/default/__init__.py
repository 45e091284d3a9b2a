"""The default recipes, with their families and learners."""

from pathlib import Path

from draftcast.plugin import Family, Learner, hookimpl
from draftcast_plugins.default.families.characters import Characters
from draftcast_plugins.default.families.meaning import Meaning
from draftcast_plugins.default.families.phrasing import Phrasing
from draftcast_plugins.default.families.rhythm import Rhythm
from draftcast_plugins.default.families.sites import Sites
from draftcast_plugins.default.families.standing import Standing
from draftcast_plugins.default.families.surface import Surface
from draftcast_plugins.default.families.timing import Timing
from draftcast_plugins.default.families.words import Words
from draftcast_plugins.default.learners.boosted_ridge import BoostedRidge
from draftcast_plugins.default.learners.gaussian_process import GaussianProcess
from draftcast_plugins.default.learners.ridge import Ridge


@hookimpl
def draftcast_families() -> list[type[Family]]:
    return [Surface, Timing, Words, Characters, Sites, Meaning, Rhythm, Standing, Phrasing]


@hookimpl
def draftcast_learners() -> list[type[Learner]]:
    return [GaussianProcess, Ridge, BoostedRidge]


@hookimpl
def draftcast_recipes() -> list[Path]:
    return sorted(Path(__file__).with_name("recipes").glob("*.toml"))
