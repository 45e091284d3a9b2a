"""Thins out a draft's hashtags. One always stays: of two wordings, the one with a hashtag does better."""

from collections import Counter
from collections.abc import Iterator, Sequence

from draftcast.plugin import Draft, Edit, Editor, Post, Token
from draftcast_plugins.editors.shape import Shape
from draftcast_plugins.editors.splicing import cut_out, spliced

MOST_HASHTAGS = 3
FEWEST_PLAIN_USES = 3  # posts that have a word without its #, for it to be an ordinary word
DISCLOSURES = frozenset(
    """#ad #ads #advert #advertisement #sponsored #spon #promotion #promo #paid #partner #paidpartnership #affiliate
    #gifted #werbung #anzeige #pub #publicité #publi #publicidad #publicidade #patrocinado #pr #nsfw #cw""".split()
)


class DropHashtag(Editor):
    name = "drop_hashtag"

    def fit(self, posts: Sequence[Post]) -> None:
        uses = Counter(word for post in posts for word in set(post.words))
        self.plain_words_ = {word for word, count in uses.items() if count >= FEWEST_PLAIN_USES}

    def edits(self, draft: Draft, similar: Sequence[Draft]) -> Iterator[Edit]:
        if len(draft.hashtags) < 2:
            return
        shape = Shape(draft)
        loose = loose_hashtags(draft, shape)[1 - len(draft.hashtags) :]
        for dropped in dict.fromkeys(filter(None, [tuple(loose), tuple(loose[-1:])])):
            without = draft
            for tag in reversed(dropped):
                without = cut_out(without, tag.start, tag.end)
            yield Edit(f"Drop {' '.join(tag.text for tag in dropped)}", without)
        for tag in shape.body[1:]:
            plain = tag.kind == "hashtag" and tag.text[1:].lower() in self.plain_words_
            if plain and tag.text.lower() not in DISCLOSURES and _is_among_words(tag, shape):
                yield Edit(f"Write “{tag.text[1:]}” without the #", spliced(draft, tag.start, tag.end, tag.text[1:]))


def loose_hashtags(draft: Draft, shape: Shape) -> list[Token]:
    """The closing ones that say nothing needed: a repeat of a word, or the last of a pile-up."""
    tags = [tag for tag in shape.closing_hashtags if tag.text.lower() not in DISCLOSURES]
    said = "".join(token.text.lower().lstrip("#") for token in shape.body if token.kind in ("word", "hashtag"))
    piled = tags[len(tags) - min(max(len(draft.hashtags) - MOST_HASHTAGS, 0), len(tags)) :]
    return [
        tag
        for tag in tags
        if (tag in piled and not tag.text.lower().endswith("only"))
        or tag.text[1:].lower() in draft.words
        or (len(tag.text) > 8 and tag.text[1:].lower() in said)
    ]


def _is_among_words(tag: Token, shape: Shape) -> bool:
    place = shape.body.index(tag)
    return shape.body[place - 1].kind == "word" and all(it.kind != "hashtag" for it in shape.body[place + 1 :][:1])
