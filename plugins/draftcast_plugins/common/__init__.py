"""What two of the built-in plugins use, so that turning one off breaks no other."""

from draftcast.plugin import Family, Learner, hookimpl
from draftcast_plugins.common.boosted_trees import BoostedTrees
from draftcast_plugins.common.social import Social


@hookimpl
def draftcast_families() -> list[type[Family]]:
    return [Social]


@hookimpl
def draftcast_learners() -> list[type[Learner]]:
    return [BoostedTrees]
