"""Registers the families and learners of the default recipes."""

from draftcast.plugin import Family, Learner, hookimpl
from draftcast_plugins.features.characters import Characters
from draftcast_plugins.features.meaning import Meaning
from draftcast_plugins.features.phrasing import Phrasing
from draftcast_plugins.features.standing import Standing
from draftcast_plugins.features.surface import Surface
from draftcast_plugins.features.timing import Timing
from draftcast_plugins.features.words import Words
from draftcast_plugins.learners.gaussian_process import GaussianProcess
from draftcast_plugins.learners.ridge import Ridge


@hookimpl
def draftcast_families() -> list[type[Family]]:
    return [Surface, Timing, Words, Characters, Meaning, Standing, Phrasing]


@hookimpl
def draftcast_learners() -> list[type[Learner]]:
    return [GaussianProcess, Ridge]
