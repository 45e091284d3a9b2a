"""Asks editors for their edits, and checks what they return. One that fails is passed over."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from draftcast.errors import DraftcastError, PluginError
from draftcast.modelling.hosting.blame import guarding, without_draft
from draftcast.normalising import as_typed
from draftcast.plugin import Draft, Edit, Editor, Post

MOST_EDITS = 4  # from one editor

log = logging.getLogger(__name__)
_reported: set[str] = set()  # so that typing does not fill the log


class Proposal(NamedTuple):
    kind: str  # the editor's name
    text: str
    draft: Draft


class Editors:
    """All of them, fitted on one author's posts."""

    def __init__(self, classes: Iterable[type[Editor]] = (), posts: Sequence[Post] = ()) -> None:
        self._fitted: dict[str, Editor] = {}
        for each in classes:
            with _passing_over(each.name):
                self._fitted[each.name] = fitted_editor(each, posts)

    @property
    def kinds(self) -> list[str]:
        return list(self._fitted)

    def proposals(self, kind: str, draft: Draft, similar: Sequence[Draft]) -> list[Proposal]:
        with _passing_over(kind):
            return [Proposal(kind, it.text, it.draft) for it in checked_edits(self._fitted[kind], draft, similar)]
        return []


def fitted_editor(editor: type[Editor], posts: Sequence[Post]) -> Editor:
    with guarding(editor.name):
        fitted = editor()
        fitted.fit(tuple(posts))
    return fitted


def checked_edits(editor: Editor, draft: Draft, similar: Sequence[Draft]) -> list[Edit]:
    with guarding(editor.name):
        edits = list(islice(editor.edits(draft, tuple(similar)), MOST_EDITS))
        for edit in edits:
            if problem := _problem(edit, draft):
                raise PluginError(editor.name, problem)
    return [edit for edit in edits if edit.draft != draft]


def _problem(edit: object, draft: Draft) -> str | None:
    """Never quotes the draft."""
    if not (isinstance(edit, Edit) and isinstance(edit.draft, Draft) and isinstance(edit.text, str) and edit.text):
        return "gave something other than Edit(a sentence, a Draft)"
    if replace(edit.draft, text=draft.text, has_media=draft.has_media) != draft:
        return "changed more of a draft than its text and has_media"
    if edit.draft.text == draft.text:
        return None
    if not edit.draft.text.strip():
        return "left a draft empty"
    if _texts(edit.draft, "link") != _texts(draft, "link"):
        return "added, changed or dropped a link"
    if _texts(edit.draft, "mention", "number") - _texts(draft, "mention", "number"):
        return "made up a mention or a number"
    return None


def keeps_attachments(draft: Draft, edited: Draft) -> bool:
    """A last link may stand for an image or a quoted post. Moved, it would be scored as a link that readers see."""
    before, after = as_typed(draft), as_typed(edited)
    return (before.is_quote, before.text.count("://")) == (after.is_quote, after.text.count("://"))


def _texts(draft: Draft, *kinds: str) -> set[str]:
    return {token.text for token in draft.tokens if token.kind in kinds}


@contextmanager
def _passing_over(name: str) -> Iterator[None]:
    try:
        yield
    except DraftcastError as error:
        if name not in _reported:
            _reported.add(name)
            safe = without_draft(error) if isinstance(error, PluginError) else PluginError(name, "failed")
            log.warning("Advice goes on without an editor. %s", safe)
