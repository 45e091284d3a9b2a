"""Trims the words that can go without changing a fact or the grammar around them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import regex

from draftcast.plugin import Draft, Edit, Editor
from draftcast_plugins.editors.languages import any_language
from draftcast_plugins.editors.shape import Shape
from draftcast_plugins.editors.splicing import capitalised, cut_out

FEWEST_LEFT = 4  # words


class Cut(Editor):
    """Never a whole fact, nor a request to repost: of two wordings, the one that has it does better."""

    name = "cut"

    def edits(self, draft: Draft, similar: Sequence[Draft]) -> Iterator[Edit]:
        for weak in _weak().finditer(draft.text):
            if Shape(draft).is_enclosed(weak.start()):
                continue
            rest = draft.text[weak.end() :]
            if weak["opener"] and weak[0][0].isupper():
                rest = capitalised(rest)
            cut = cut_out(replace(draft, text=draft.text[: weak.end()] + rest), *weak.span())
            if len(cut.words) >= FEWEST_LEFT:
                yield Edit(f"Cut “{weak[0].rstrip(' ,:、，،')}”", cut)


@cache
def _weak() -> "regex.Pattern[str]":
    return regex.compile(
        rf"""
          (?<=^|[.!?]\s|[\n。！？])(?P<opener>{any_language("openers")})(?:\ |(?<=[、，]))(?=\w)
        | (?<=[.!?]\s)¡?(?:{any_language("fillers")})\ ?[.!]+(?=\s|$)
        | (?<=\w\ )(?<!\b(?:{any_language("before_needed")})\ )
            (?-i:{any_language("intensifiers")})\ (?!(?:much|something|own|first|last|best|least)\b)(?=\w)
        | (?<=//\S+\ )(?:{any_language("credits")})(?=\s*$|\s[\#])
        """,
        regex.VERBOSE | regex.IGNORECASE,
    )
