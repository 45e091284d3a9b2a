"""Changes to a draft's hashtags. The only ones ever added are the author's own, on the draft's subject."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

import numpy as np
import regex

from draftcast.modelling.advice.edits import SENTENCE_ENDS, Edit, cut_out, is_quoted
from draftcast.modelling.advice.past import Past, vocabulary
from draftcast.modelling.advice.similar import nearest
from draftcast.plugin import Array
from draftcast.posts import Draft
from draftcast.text import Token

NEIGHBOURS, LEAST_NEIGHBOURS = 6, 2  # of the nearest posts, how many must have a hashtag for it to fit
CUE_POSTS, CUE_SHARE = 3, 0.6  # a word calls for a hashtag that this share of at least this many posts with it had
LASTING, CURRENT = timedelta(days=45), timedelta(days=180)  # a hashtag in use for less is an event's
RECORD_POSTS, POOR_RECORD = 5, 0.45  # the share of their neighbours that posts with a poor hashtag beat
MOST_ADDED, MOST_HASHTAGS = 2, 3
DISCLOSURES = frozenset(
    """#ad #ads #advert #advertisement #sponsored #spon #promotion #promo #paid #partner #paidpartnership #affiliate
    #gifted #werbung #anzeige #pub #publicité #publi #publicidad #publicidade #patrocinado #pr #nsfw #cw""".split()
)
_DATED = regex.compile(r"\d|day|week|month|^#(?:tbt|ff|otd|icymi|breaking|live|update|new)$", regex.IGNORECASE)


def hashtag_edits(draft: Draft, past: Past, likeness: Array) -> Iterator[Edit]:
    closing = _closing(draft)
    loose = [tag for tag in closing if _can_go(tag, draft, past)]
    for new in _fitting(draft, past, likeness):
        if len(draft.hashtags) < MOST_HASHTAGS:
            yield _added(draft, new)
        if loose and new[1:].lower() not in draft.words:
            old = loose[-1]
            yield Edit("swap_hashtag", f"Swap {old.text} for {new}", _spliced(draft, old, new))
    for tag in loose:
        yield Edit("drop_hashtag", f"Drop {tag.text}", replace(draft, text=cut_out(draft.text, tag.start, tag.end)))
    if len(loose) > 1:
        text = draft.text
        for tag in reversed(loose):
            text = cut_out(text, tag.start, tag.end)
        yield Edit("drop_hashtag", f"Drop {' '.join(tag.text for tag in loose)}", replace(draft, text=text))
    for tag in draft.tokens:
        if tag.kind == "hashtag" and tag not in closing and _is_plain_word(tag, past):
            yield Edit("drop_hashtag", f"Write “{tag.text[1:]}” without the #", _spliced(draft, tag, tag.text[1:]))


def _closing(draft: Draft) -> list[Token]:
    """The hashtags after the last sentence. The first of a run may still be that sentence's last word."""
    tokens = draft.tokens
    start = len(tokens)
    while start and tokens[start - 1].kind in ("hashtag", "link", "emoji"):
        start -= 1
    if start == 0:
        return []
    last, closing = tokens[start - 1], tokens[start:]
    ended = last.text in SENTENCE_ENDS or (bool(closing) and "\n" in draft.text[last.end : closing[0].start])
    return [tag for tag in closing[0 if ended else 1 :] if tag.kind == "hashtag"]


def _can_go(tag: Token, draft: Draft, past: Past) -> bool:
    """One with capitals is a name or a campaign, so it needs a further cause: a repeat, a pile-up or a poor record."""
    lowered = tag.text.lower()
    if lowered in DISCLOSURES or lowered.endswith("only"):
        return False
    if tag.text == lowered or lowered[1:] in draft.words:
        return True
    if tag.text[1:].istitle():
        return False  # likely a place or a person that the text does not name
    if len(draft.hashtags) > MOST_HASHTAGS:
        return True
    record = [beaten for place in _posts_with(lowered, past) if (beaten := past.posts[place].beaten) is not None]
    return len(record) >= RECORD_POSTS and sum(record) / len(record) < POOR_RECORD


def _posts_with(tag: str, past: Past) -> list[int]:
    return [int(place) for place in past.uses.get(tag[1:], ()) if tag in _lowered(past.posts[place].hashtags)]


def _is_plain_word(tag: Token, past: Past) -> bool:
    word = tag.text[1:]
    known = past.plain_words[word.lower()] >= 2 if past.posts else word.isalpha() and word[1:].islower()
    return known and tag.text.lower() not in DISCLOSURES


def _fitting(draft: Draft, past: Past, likeness: Array) -> list[str]:
    """A hashtag fits if similar posts have it and the draft has its word, or a word that mostly came with it."""
    near = Counter(tag for place in nearest(likeness, NEIGHBOURS) for tag in _lowered(past.posts[place].hashtags))
    words, fitting = vocabulary(draft), []
    for tag, neighbours in near.most_common():
        if neighbours < LEAST_NEIGHBOURS or tag in draft.hashtags or tag in DISCLOSURES or _DATED.search(tag):
            continue
        if not (places := _posts_with(tag, past)):
            continue
        first, last = past.posts[places[0]], past.posts[places[-1]]
        if last.created_at - first.created_at < LASTING or past.posts[-1].created_at - last.created_at > CURRENT:
            continue
        # A hashtag that the author also writes as a word, like a country's name, would state a fact.
        if tag[1:] in words or (past.plain_words[tag[1:]] == 0 and _is_cued(words, places, past)):
            fitting.append(next(spelt for spelt in last.hashtags if spelt.lower() == tag))
    return fitting[:MOST_ADDED]


def _is_cued(words: set[str], places: list[int], past: Past) -> bool:
    tagged = np.zeros(len(past.posts), bool)
    tagged[places] = True
    uses = (past.uses[word] for word in words & past.uses.keys())
    return any(tagged[each].sum() >= max(CUE_POSTS, CUE_SHARE * len(each)) for each in uses)


def _added(draft: Draft, tag: str) -> Edit:
    """On the draft's own word if it has it, else at the end but before any closing link."""
    for token in draft.tokens:
        alone = draft.text[token.start - 1 : token.start].strip() == "" and draft.text[token.end : token.end + 1] != "-"
        if token.text.lower() == tag[1:].lower() and alone and not is_quoted(draft.text, token.start):
            return Edit("add_hashtag", f"Make “{token.text}” a hashtag", _spliced(draft, token, f"#{token.text}"))
    text, said = draft.text.rstrip(), f"Add {tag}, which you use on this subject"
    before, last = draft.tokens[-2:][0], draft.tokens[-1]
    if last.kind == "link" and (before.text in SENTENCE_ENDS or before.kind == "hashtag"):
        return Edit("add_hashtag", said, _spliced(draft, last, f"{tag} {last.text}"))
    return Edit("add_hashtag", said, replace(draft, text=f"{text} {tag}"))


def _spliced(draft: Draft, old: Token, new: str) -> Draft:
    return replace(draft, text=draft.text[: old.start] + new + draft.text[old.end :])


def _lowered(tags: tuple[str, ...]) -> list[str]:
    return list(dict.fromkeys(map(str.lower, tags)))
