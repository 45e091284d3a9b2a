"""Editors: each proposes changed drafts. The host scores them, combines them and shows the best."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from draftcast.plugin.component import Component
from draftcast.posts import Draft, Post


@dataclass(frozen=True)
class Edit:
    text: str  # what to tell the author, such as "Cut “really”"
    draft: Draft  # with another `text` or `has_media`


class Editor(Component):
    """Proposes only what a careful editor might do, since a model also rewards changes that make no sense."""

    def fit(self, posts: Sequence[Post]) -> None:
        """Learn the author's habits from their latest posts, oldest first and as typed. There may be none."""

    def edits(self, draft: Draft, similar: Sequence[Draft]) -> Iterable[Edit]:
        """The draft is as in the compose box. `similar` has the author's posts on its subject, the nearest first."""
        raise NotImplementedError("an Editor must define `edits`")
