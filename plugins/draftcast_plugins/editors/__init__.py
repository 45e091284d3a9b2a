"""The built-in editors. `benchmarks.advice.edit_directions` tests their directions on pairs of wordings."""

from draftcast.plugin import Editor, hookimpl
from draftcast_plugins.editors.adding_hashtags import AddHashtag, SwapHashtag
from draftcast_plugins.editors.dropping_hashtags import DropHashtag
from draftcast_plugins.editors.layout import BreakLine, HashtagLine, LinkLine, MoveLink
from draftcast_plugins.editors.leading import Lead
from draftcast_plugins.editors.media import AddMedia
from draftcast_plugins.editors.punctuation import Punctuate
from draftcast_plugins.editors.trimming import Cut


@hookimpl
def draftcast_editors() -> list[type[Editor]]:
    """Edits are combined in this order: the words, then the hashtags, then the layout."""
    words: list[type[Editor]] = [Cut, Lead, Punctuate, MoveLink]
    return [AddMedia, *words, DropHashtag, SwapHashtag, AddHashtag, BreakLine, LinkLine, HashtagLine]
