"""The recipe, families and learners of Artzi, Pantel and Gamon, "Predicting Responses to Microblog Posts"."""

from pathlib import Path

from draftcast.plugin import Family, Learner, hookimpl
from draftcast_plugins.artzi.families.historical import Historical
from draftcast_plugins.artzi.families.lexical import Lexical
from draftcast_plugins.artzi.families.local_content import LocalContent
from draftcast_plugins.artzi.families.posting import Posting
from draftcast_plugins.artzi.families.sentiment import Sentiment
from draftcast_plugins.artzi.learners.maximum_entropy import MaximumEntropy


@hookimpl
def draftcast_families() -> list[type[Family]]:
    return [Historical, Lexical, LocalContent, Posting, Sentiment]


@hookimpl
def draftcast_learners() -> list[type[Learner]]:
    return [MaximumEntropy]


@hookimpl
def draftcast_recipes() -> list[Path]:
    return [Path(__file__).with_name("artzi.toml")]
