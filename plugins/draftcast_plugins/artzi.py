"""Registers the families and learners of Artzi, Pantel and Gamon, "Predicting Responses to Microblog Posts"."""

from draftcast.plugin import Family, Learner, hookimpl
from draftcast_plugins.features.historical import Historical
from draftcast_plugins.features.lexical import Lexical
from draftcast_plugins.features.local_content import LocalContent
from draftcast_plugins.features.posting import Posting
from draftcast_plugins.features.sentiment import Sentiment
from draftcast_plugins.features.social import Social
from draftcast_plugins.learners.boosted_trees import BoostedTrees
from draftcast_plugins.learners.maximum_entropy import MaximumEntropy


@hookimpl
def draftcast_families() -> list[type[Family]]:
    return [Historical, Social, Lexical, LocalContent, Posting, Sentiment]


@hookimpl
def draftcast_learners() -> list[type[Learner]]:
    return [BoostedTrees, MaximumEntropy]
