"""The one edit that the author must make by hand."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from draftcast.plugin import Draft, Edit, Editor

MAY_BE_MEDIA = ("//t.co/", "pic.twitter.", "pic.x.")


class AddMedia(Editor):
    name = "add_media"

    def edits(self, draft: Draft, similar: Sequence[Draft]) -> Iterator[Edit]:
        may_have_one = draft.has_media is None and any(each in draft.text for each in MAY_BE_MEDIA)
        if not (draft.has_media or may_have_one):
            yield Edit("Add an image or video", replace(draft, has_media=True))
