"""The checks on an editor, driven by the host's own code."""

from collections.abc import Sequence
from dataclasses import replace
from time import perf_counter

from draftcast.modelling.hosting.declarations import well_declared
from draftcast.modelling.hosting.editing import checked_edits, fitted_editor
from draftcast.plugin import Draft, Edit, Editor, Post
from draftcast.testing import samples
from draftcast.testing.failures import FlawError, noting

MOST_SECONDS = 0.005  # for one draft
SIMILAR = 3


class EditorSubject:
    def __init__(self, editor: type[Editor]) -> None:
        self.editor, self.name = editor, well_declared(editor).name
        drafts = {name: draft for name, draft in samples.sample_drafts().items() if name != samples.VERY_LONG}
        self.ordinary = dict(list(drafts.items())[: samples.ORDINARY]) | samples.editable_drafts()
        self.odd = {name: draft for name, draft in drafts.items() if name not in self.ordinary}

    def fitted(self) -> Editor:
        return fitted_editor(self.editor, samples.sample_posts())


def _edits(editor: Editor, drafts: dict[str, Draft], history: Sequence[Post]) -> dict[str, list[Edit]]:
    found = {}
    for name, draft in drafts.items():
        with noting(f"On {name}"):
            found[name] = checked_edits(editor, replace(draft), [post.draft for post in history[:SIMILAR]])
    return found


def interface(subject: EditorSubject) -> None:
    _edits(subject.fitted(), subject.ordinary, samples.sample_posts())


def odd_drafts(subject: EditorSubject) -> None:
    _edits(subject.fitted(), subject.odd, samples.sample_posts())


def thin_history(subject: EditorSubject) -> None:
    histories: dict[str, list[Post]] = {"no posts": [], **samples.thin_histories()}
    for name, posts in histories.items():
        with noting(f"Fitted on {name}"):
            editor = fitted_editor(subject.editor, posts)
            for draft in subject.ordinary.values():
                checked_edits(editor, draft, [])


def deterministic(subject: EditorSubject) -> None:
    editor, posts = subject.fitted(), samples.sample_posts()
    first = _edits(editor, subject.ordinary, posts)
    for when, again in (("asked again", editor), ("fitted again on the same posts", subject.fitted())):
        for name, edits in _edits(again, subject.ordinary, posts).items():
            if edits != first[name]:
                raise FlawError(f"It gave other edits when {when}, for {name}.")


def speed(subject: EditorSubject) -> None:
    """By the quickest of several drafts, so that neither a busy machine nor a slow first call counts."""
    editor, taken = subject.fitted(), []
    for draft in samples.editable_drafts().values():
        start = perf_counter()
        checked_edits(editor, draft, [])
        taken.append(perf_counter() - start)
    if min(taken) > MOST_SECONDS:
        raise FlawError(
            f"It took {min(taken) * 1000:,.0f} ms for one draft; the limit is {MOST_SECONDS * 1000:.0f} ms."
        )
