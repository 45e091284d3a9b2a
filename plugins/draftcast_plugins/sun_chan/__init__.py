"""The recipe, families and learners of Sun and Chan, "Estimating Effectiveness of Twitter Messages"."""

from pathlib import Path

from draftcast.plugin import Family, Learner, hookimpl
from draftcast_plugins.sun_chan.families.base import Base
from draftcast_plugins.sun_chan.families.entities import Entities
from draftcast_plugins.sun_chan.families.hot_words import HotWords
from draftcast_plugins.sun_chan.families.pairs import Pairs
from draftcast_plugins.sun_chan.families.topics import Topics
from draftcast_plugins.sun_chan.learners.linear_m5 import LinearM5
from draftcast_plugins.sun_chan.learners.neural_network import NeuralNetwork
from draftcast_plugins.sun_chan.learners.svr import EpsilonSvr, NuSvr


@hookimpl
def draftcast_families() -> list[type[Family]]:
    return [Base, Entities, Pairs, Topics, HotWords]


@hookimpl
def draftcast_learners() -> list[type[Learner]]:
    return [LinearM5, NeuralNetwork, EpsilonSvr, NuSvr]


@hookimpl
def draftcast_recipes() -> list[Path]:
    return [Path(__file__).with_name("sun-chan.toml")]
