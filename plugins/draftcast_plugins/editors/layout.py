"""Edits that only move things or add line breaks, and so suit any language."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex

from draftcast.plugin import Draft, Edit, Editor, Token
from draftcast_plugins.editors.languages import CLINGING, leads_up
from draftcast_plugins.editors.shape import Shape, Span, is_attachment
from draftcast_plugins.editors.splicing import cut_out, spliced

FEWEST_TO_BREAK = 12  # words
FEWEST_IN_PARAGRAPH, MOST_PARAGRAPHS = 4, 3
FEWEST_BEFORE_TAIL = 5  # words, for a link or hashtags to be worth a line of their own
BREAK = "\n\n"

_LINE_BREAKS = regex.compile(r"\n\s*+")
_INTRODUCTION = regex.compile(r"""(?<=\p{L}:) ++(?=["“„«]|\p{Lu}\S* \p{Ll}+ \S+ \p{Ll})|(?<=\p{L}：)(?=\p{L})""")


class BreakLine(Editor):
    name = "break_line"

    def edits(self, draft: Draft, similar: Sequence[Draft]) -> Iterator[Edit]:
        shape = Shape(draft)
        gaps = [Span(one.end, other.start) for one, other in pairwise(shape.sentences)]
        lines = [gap for gap in gaps if "\n" in draft.text[gap.start : gap.end]]
        if len(lines) != len(_LINE_BREAKS.findall(draft.text, 0, shape.body_end)):
            return  # a list, a poem, or another layout of the author's own
        if lines and _makes_paragraphs(shape, lines):
            yield Edit("Leave a blank line between the paragraphs", _broken(draft, lines))
        usable = [gap for gap in gaps or _after_colon(shape) if gap not in lines and _can_break(shape, gap, lines)]
        for gap in dict.fromkeys(usable[:1] + usable[-1:]):
            last = shape.words_in(Span(0, gap.start))[-1]
            yield Edit(f"Start a new paragraph after “{last.text}”", _broken(draft, sorted([*lines, gap])))
        if len(usable) == len(gaps) > 1 and _makes_paragraphs(shape, gaps):
            yield Edit("Give each sentence its own paragraph", _broken(draft, gaps))


def _after_colon(shape: Shape) -> list[Span]:
    """Where a lone sentence introduces another, or a quotation. A title with a colon stays whole."""
    colons = _INTRODUCTION.finditer(shape.text, 0, shape.body_end)
    return [Span(*colon.span()) for colon in colons if not shape.is_enclosed(colon.start())][:1]


def _can_break(shape: Shape, gap: Span, lines: list[Span]) -> bool:
    """Not before a word or two that round off the last sentence, nor before a hashtag that belongs to it."""
    following = next((each for each in shape.sentences if each.start == gap.end), Span(gap.end, shape.body_end))
    words = shape.words_in(following)
    opens_well = bool(words) and (words[0].kind == "word" or any(word.text.islower() for word in words[1:2]))
    whole = len(words) >= FEWEST_IN_PARAGRAPH or (following.end == shape.body_end and _introduces_link(shape))
    clings = bool(words) and words[0].text.lower() in CLINGING
    return opens_well and whole and not clings and _makes_paragraphs(shape, sorted([*lines, gap]))


def _makes_paragraphs(shape: Shape, gaps: list[Span]) -> bool:
    edges = [0, *(gap.end for gap in gaps), shape.body_end]
    sizes = [len(shape.words_in(Span(*each))) for each in pairwise(edges)]
    sizes[-1] += FEWEST_IN_PARAGRAPH * _introduces_link(shape)
    return len(sizes) <= MOST_PARAGRAPHS and sum(sizes) >= FEWEST_TO_BREAK and min(sizes) >= FEWEST_IN_PARAGRAPH


def _introduces_link(shape: Shape) -> bool:
    """As "More here:" does."""
    return bool(shape.tail) and shape.tail[0].kind == "link" and shape.body[-1].text in ":："


def _broken(draft: Draft, gaps: list[Span]) -> Draft:
    for gap in reversed(gaps):
        draft = spliced(draft, *gap, BREAK)
    return draft


class LinkLine(Editor):
    name = "link_line"

    def edits(self, draft: Draft, similar: Sequence[Draft]) -> Iterator[Edit]:
        shape = Shape(draft)
        link = next((token for token in shape.tail if token.kind == "link"), None)
        if link is None or len(draft.words) < FEWEST_BEFORE_TAIL or is_attachment(link, draft):
            return
        arrow = shape.arrow_before(link.start)
        start = link.start if arrow is None else arrow
        end = len(draft.text[:start].rstrip())
        if "\n" in draft.text[end:start] or (arrow is None and end == start):
            return
        last = next((token for token in draft.tokens if token.end == end), None)
        if last and (gap := _gap_after(last, shape, pointed=arrow is not None)):
            yield Edit("Put the link on its own line", spliced(draft, end, start, gap))


def _gap_after(last: Token, shape: Shape, *, pointed: bool) -> str | None:
    """A link that a word leads up to, as in "details at", stays in its sentence."""
    if shape.ends_at(last.end) or last in shape.closing_hashtags:
        return BREAK
    if last.text in ":：":
        return "\n"
    return None if pointed or last.kind == "punctuation" or leads_up(last.text) else "\n"


class HashtagLine(Editor):
    name = "hashtag_line"

    def edits(self, draft: Draft, similar: Sequence[Draft]) -> Iterator[Edit]:
        shape = Shape(draft)
        tags = shape.closing_hashtags
        if not tags or len(draft.words) < FEWEST_BEFORE_TAIL:
            return
        end, rest = len(draft.text[: tags[0].start].rstrip()), shape.tail[shape.tail.index(tags[0]) :]
        alone = all(token.kind == "hashtag" or is_attachment(token, draft) for token in rest) or any(
            "\n" in draft.text[tags[-1].end : token.start] for token in rest[len(tags) :][:1]
        )
        if alone and "\n" not in draft.text[end : tags[-1].end]:
            said = f"Put {tags[0].text} on its own line" if len(tags) == 1 else "Put the hashtags on their own line"
            yield Edit(said, spliced(draft, end, tags[0].start, BREAK))


class MoveLink(Editor):
    """Only a link that stands between sentences: one that a colon or a word leads up to belongs where it is."""

    name = "move_link"

    def edits(self, draft: Draft, similar: Sequence[Draft]) -> Iterator[Edit]:
        shape = Shape(draft)
        links = [token for token in draft.tokens if token.kind == "link"]
        if len(links) != 1 or links[0] in shape.tail or not links[0].text.startswith("http"):
            return
        link = links[0]
        before, following = draft.text[: link.start].rstrip(), draft.tokens[draft.tokens.index(link) + 1]
        between = (not before or before[-1] in ".!?。！？") and following.kind == "word"
        if between and not following.text.islower() and shape.ended:
            ending = spliced(draft, shape.body_end, shape.body_end, f" {link.text}")
            yield Edit("Move the link to the end", cut_out(ending, link.start, link.end))
