"""Adds a hashtag that the author keeps using, where the draft is on its subject."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import pairwise

import regex

from draftcast.plugin import STOP_WORDS, Draft, Edit, Editor, Post, Token
from draftcast_plugins.editors.dropping_hashtags import DISCLOSURES, MOST_HASHTAGS, loose_hashtags
from draftcast_plugins.editors.shape import Shape, is_attachment
from draftcast_plugins.editors.splicing import spliced

FEWEST_WEEKS, LASTING = 4, timedelta(days=30)  # a hashtag in use for less is an event's
CURRENT = timedelta(days=365)  # before the author's latest post
TAGGED_SHARE = 0.25  # of the posts with a word, how many must make it a hashtag for that to be the author's way
CUE_POSTS, CUE_SHARE = 3, 0.4  # a word calls for a hashtag that this share of at least this many posts with it had
FEWEST_SIMILAR, SURELY_SIMILAR = 2, 4  # posts on the draft's subject that have the hashtag: with a cue, and without
MOST_ADDED = 2
_DATED = regex.compile(
    r"\d\d$|\d{4}|day|week|month|conf|summit|fest|^#(?:tbt|ff|otd|icymi|breaking|live|update|new)$", regex.IGNORECASE
)


class OwnHashtags(Editor):
    def fit(self, posts: Sequence[Post]) -> None:
        tagged: dict[str, list[Post]] = defaultdict(list)
        for post in posts:
            for tag in set(post.hashtags):
                tagged[tag].append(post)
        tagged = {tag: own for tag, own in tagged.items() if _is_standing(tag, own, posts[-1])}
        plain = Counter(word for post in posts for word in set(post.words))
        uses = Counter(term for post in posts for term in _terms(post)) if tagged else Counter()
        self.spellings_ = {tag: _spelling(tag, own) for tag, own in tagged.items()}
        self.usual_ = {tag for tag, own in tagged.items() if len(own) >= TAGGED_SHARE * (len(own) + plain[tag[1:]])}
        # A hashtag that the author also writes as a word, like a country's name, would state a fact.
        self.cues_ = {tag: _cues(own, uses) for tag, own in tagged.items() if 10 * plain[tag[1:]] <= len(own)}

    def fitting(self, draft: Draft, similar: Sequence[Draft]) -> list[str]:
        """In lower case: those that the draft spells out, then those of similar posts that its words call for."""
        near, terms = Counter(tag for post in similar for tag in dict.fromkeys(post.hashtags)), _terms(draft)
        spelt = [
            tag
            for tag in _spelt_out(draft)
            if tag in self.spellings_ and (tag in self.usual_ or near[tag] >= FEWEST_SIMILAR)
        ]
        cued = [
            tag
            for tag, posts in near.most_common()
            if tag in self.cues_ and posts >= (FEWEST_SIMILAR if self.cues_[tag] & terms else SURELY_SIMILAR)
        ]
        return [tag for tag in dict.fromkeys(spelt + cued) if not _has_kin(tag, draft)][:MOST_ADDED]


class AddHashtag(OwnHashtags):
    name = "add_hashtag"

    def edits(self, draft: Draft, similar: Sequence[Draft]) -> Iterator[Edit]:
        shape = Shape(draft)
        for tag in self.fitting(draft, similar) if shape.body and len(draft.hashtags) < MOST_HASHTAGS else ():
            word = next((it for it in shape.body if it.text.lower() == tag[1:] and _stands_free(it, shape)), None)
            if word:
                yield Edit(f"Make “{word.text}” a hashtag", spliced(draft, word.start, word.start, "#"))
            elif closed := _closed_with(self.spellings_[tag], draft, shape):
                yield Edit(f"Add {self.spellings_[tag]}, which you use on this subject", closed)


class SwapHashtag(OwnHashtags):
    name = "swap_hashtag"

    def edits(self, draft: Draft, similar: Sequence[Draft]) -> Iterator[Edit]:
        for old in loose_hashtags(draft, Shape(draft))[-1:] if draft.hashtags else ():
            for tag in self.fitting(draft, similar):
                if tag[1:] not in draft.words:
                    new = self.spellings_[tag]
                    yield Edit(f"Swap {old.text} for {new}", spliced(draft, old.start, old.end, new))


def _is_standing(tag: str, own: list[Post], latest: Post) -> bool:
    """Not an event's, a disclosure, or the title of a series, which opens its posts."""
    weeks = {post.created_at.toordinal() // 7 for post in own}
    lasting = len(weeks) >= FEWEST_WEEKS and own[-1].created_at - own[0].created_at >= LASTING
    if not lasting or latest.created_at - own[-1].created_at > CURRENT or tag in DISCLOSURES or _DATED.search(tag):
        return False
    titled = regex.compile(rf"\W*{regex.escape(tag)}\s*[|:–—-]", regex.IGNORECASE)
    return 2 * sum(bool(titled.match(post.text)) for post in own) < len(own)


def _spelling(tag: str, own: list[Post]) -> str:
    return Counter(it.text for post in own[-20:] for it in post.tokens if it.text.lower() == tag).most_common(1)[0][0]


def _terms(draft: Draft) -> set[str]:
    return {*draft.words, *draft.mentions, *(tag[1:] for tag in draft.hashtags)} - STOP_WORDS


def _cues(own: list[Post], uses: Counter[str]) -> set[str]:
    together = Counter(term for post in own for term in _terms(post))
    return {term for term, posts in together.items() if posts >= max(CUE_POSTS, CUE_SHARE * uses[term])}


def _spelt_out(draft: Draft) -> list[str]:
    """Each word, and each two in a row, as a hashtag."""
    pairs = (one.text + other.text for one, other in pairwise(draft.tokens) if one.kind == other.kind == "word")
    return [f"#{text.lower()}" for text in (*pairs, *draft.words) if text not in STOP_WORDS]


def _has_kin(tag: str, draft: Draft) -> bool:
    """The hashtag itself, or a longer or shorter form such as this year's."""
    return any(tag[1:] in other or other[1:] in tag for other in draft.hashtags)


def _stands_free(word: Token, shape: Shape) -> bool:
    """Not in a quotation or a compound, nor part of a longer name."""
    before, after = shape.text[word.start - 1 : word.start], shape.text[word.end : word.end + 2]
    place = shape.body.index(word)
    beside = [*shape.body[max(place - 1, 1) : place], *shape.body[place + 1 : place + 2]]
    in_name = word.text[0].isupper() and any(it.kind == "word" and it.text.istitle() and it.text[1:] for it in beside)
    joined = before.strip() or regex.match(r"\w|[^\s,!?]\w", after)
    return not (joined or in_name or shape.is_enclosed(word.start))


def _closed_with(tag: str, draft: Draft, shape: Shape) -> Draft | None:
    """After the other closing hashtags, or else last, but never between a sentence and the link that it leads to."""
    tail = [token for token in shape.tail if not (token.kind == "link" and is_attachment(token, draft))]
    last = (shape.closing_hashtags or tail or shape.body)[-1]
    if last.kind == "link" and "//t.co/" in last.text and draft.has_media is None and len(tail) > 1:
        last = tail[-2]  # the second link is likely an image's
    if last.text in ":：,，" or shape.arrow_before(last.end) is not None:
        return None
    return spliced(draft, last.end, last.end, f" {tag}")
