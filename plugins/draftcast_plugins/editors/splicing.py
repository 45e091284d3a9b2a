"""Changes to a stretch of a draft's text."""

from dataclasses import replace

import regex

from draftcast.plugin import Draft

_LOWER_CASE_WORD = regex.compile(r"\p{Ll}[\p{Ll}'’-]*+(?![\w@(]|[.:]\S)")


def spliced(draft: Draft, start: int, end: int, new: str) -> Draft:
    return replace(draft, text=draft.text[:start] + new + draft.text[end:])


def cut_out(draft: Draft, start: int, end: int) -> Draft:
    """Without the span, and without the gap that it would leave."""
    before, after = draft.text[:start], draft.text[end:]
    left, right = before.rstrip(), after.lstrip()
    gap = max(before[len(left) :], after[: len(after) - len(right)], key=lambda space: (space.count("\n"), len(space)))
    return replace(draft, text=left + gap + right if left and right else left + right)


def capitalised(text: str) -> str:
    """Unless it opens with a link, code, or a name like iPhone."""
    return text[0].title() + text[1:] if _LOWER_CASE_WORD.match(text) else text
