"""Changes to a draft's form that keep what it says. Whether any of them helps is for the model to tell."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import regex

from draftcast.posts import Draft

SENTENCE_ENDS = frozenset(".!?…。！？")
LONG_ENOUGH_TO_BREAK = 120  # characters

# Each can go without changing a fact or the grammar around it.
_WEAK = regex.compile(
    r"""
      (?<=^|[.!?]\s|\n)(?:
          (?:we(?:['’]re|\ are)|i(?:['’]m|\ am))\ (?:so\ |very\ )?(?:pleased|proud|happy|delighted|excited|thrilled)
              \ to\ (?:announce|share|say|report)(?:\ that|:)
        | (?:just\ a\ |a\ )?(?:quick\ |friendly\ )?reminder(?:\ that|:)
        | (?:please\ note|don['’]t\ forget)(?:\ that|:)
        | (?:icymi|in\ case\ you\ missed\ it|fyi|btw|by\ the\ way|as\ you\ may\ know|honestly|well|ok|okay|so)[:,]
      )\ (?=\w)
    | (?<=[.!?]\s)(?:check\ it\ out|take\ a\ look|stay\ tuned|don['’]t\ miss\ (?:it|out)|enjoy)[.!]+(?=\s|$)
    | (?<=[.!?]\s)(?:please|pls|plz)\ (?:rt|retweet|repost|boost)[.!]*(?=\s*$|\s[\#@]|\shttp)
    | (?<=\w\ )(?<!(?:\b(?:an?|not|the|this|that|our|your|my|never)|n['’]t)\ )
        (?-i:really|very|actually|basically|literally|totally|truly|definitely)\ (?!much\b)(?=\w)
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
_QUOTED = regex.compile(r'["“„«][^"“”»]*+["“”»]?')
_LOWER_CASE_WORD = regex.compile(r"\p{Ll}[\p{Ll}'’-]*+(?![\w@]|[.:]\S)")
_FIRST_STOP = regex.compile(r"(?<=\b\p{Ll}{4,30}[.!?]) (?=\p{Lu})")  # after a word too long to be an abbreviation


@dataclass(frozen=True)
class Edit:
    kind: str
    text: str  # what to tell the author
    draft: Draft


def cut_out(text: str, start: int, end: int) -> str:
    """Without the span, and without the gap that it would leave."""
    before, after = text[:start], text[end:]
    left, right = before.rstrip(), after.lstrip()
    gap = max(before[len(left) :], after[: len(after) - len(right)], key=lambda space: (space.count("\n"), len(space)))
    return left + gap + right if left and right else left + right


def capitalised(text: str) -> str:
    """Unless it opens with a link, or a name like iPhone."""
    return text[0].upper() + text[1:] if _LOWER_CASE_WORD.match(text) else text


def is_quoted(text: str, position: int) -> bool:
    """Someone else's words are not ours to change."""
    return any(each.start() < position < each.end() for each in _QUOTED.finditer(text, 0, position + 1))


def form_edits(draft: Draft) -> Iterator[Edit]:
    yield from _add_media(draft)
    yield from _move_link(draft)
    yield from _cuts(draft)
    yield from _break_line(draft)


def _add_media(draft: Draft) -> Iterator[Edit]:
    may_have_one = draft.has_media is None and any(each in draft.text for each in ("//t.co/", "pic.twitter.", "pic.x."))
    if not (draft.has_media or may_have_one):
        yield Edit("add_media", "Add an image or video", replace(draft, has_media=True))


def _move_link(draft: Draft) -> Iterator[Edit]:
    """Only a link that stands between sentences: one that a colon or a word leads up to belongs where it is."""
    tokens = draft.tokens
    places = [place for place, token in enumerate(tokens) if token.kind == "link"]
    if len(places) != 1 or places[0] == len(tokens) - 1:
        return
    link, following = tokens[places[0]], tokens[places[0] + 1]
    if (places[0] == 0 or tokens[places[0] - 1].text in SENTENCE_ENDS) and following.kind != "punctuation":
        text = f"{cut_out(draft.text, link.start, link.end).rstrip()} {link.text}"
        yield Edit("move_link", "Move the link to the end", replace(draft, text=text))


def _cuts(draft: Draft) -> Iterator[Edit]:
    for weak in _WEAK.finditer(draft.text):
        if not is_quoted(draft.text, weak.start()):
            rest = draft.text[weak.end() :]
            if weak[0][0].isupper() and weak[0].endswith(" "):
                rest = capitalised(rest)
            text = cut_out(draft.text[: weak.end()] + rest, weak.start(), weak.end())
            yield Edit("cut", f"Cut “{weak[0].rstrip(' ,:')}”", replace(draft, text=text))


def _break_line(draft: Draft) -> Iterator[Edit]:
    stop = _FIRST_STOP.search(draft.text) if "\n" not in draft.text else None
    if stop is None or is_quoted(draft.text, stop.start()):
        return
    after = sum(token.kind == "word" and token.start > stop.start() for token in draft.tokens)
    if len(draft.text) >= LONG_ENOUGH_TO_BREAK and after >= 6:
        text = f"{draft.text[: stop.start()]}\n\n{draft.text[stop.end() :]}"
        last = draft.text[: stop.start()].rpartition(" ")[2]
        yield Edit("break_line", f"Start a new paragraph after “{last}”", replace(draft, text=text))
