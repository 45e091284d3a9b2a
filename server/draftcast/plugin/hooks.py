"""The registration hooks. They only discover; the objects do the work."""

from collections.abc import Iterable
from pathlib import Path

import pluggy

from draftcast.layouts import Layout
from draftcast.plugin.editors import Editor
from draftcast.plugin.families import Family
from draftcast.plugin.learners import Learner

hookspec = pluggy.HookspecMarker("draftcast")
hookimpl = pluggy.HookimplMarker("draftcast")


@hookspec
def draftcast_families() -> Iterable[type[Family]]:
    """Return the feature family classes that this plugin adds."""
    raise NotImplementedError


@hookspec
def draftcast_learners() -> Iterable[type[Learner]]:
    """Return the learner classes that this plugin adds."""
    raise NotImplementedError


@hookspec
def draftcast_editors() -> Iterable[type[Editor]]:
    """Return the editor classes that this plugin adds."""
    raise NotImplementedError


@hookspec
def draftcast_recipes() -> Iterable[Path]:
    """Return the TOML files of the recipes that this plugin adds."""
    raise NotImplementedError


@hookspec
def draftcast_layouts() -> Iterable[Layout]:
    """Return the layouts of the exports and plans that this plugin teaches Draftcast to read."""
    raise NotImplementedError
