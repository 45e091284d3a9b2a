"""A draft's text with its links' addresses taken out, since nobody reads those."""

from collections.abc import Callable

from draftcast.plugin import Draft


def with_links_as(draft: Draft, stand_in: Callable[[str], str]) -> str:
    pieces, done = [], 0
    for token in draft.tokens:
        if token.kind == "link":
            pieces += [draft.text[done : token.start], stand_in(token.text)]
            done = token.end
    return "".join(pieces) + draft.text[done:]


def without_links(draft: Draft) -> str:
    return " ".join(with_links_as(draft, lambda link: "").split())
