"""Which words help and which hurt: the change in score when each is taken out."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from draftcast.modelling.advice.past import Past
from draftcast.modelling.advice.trials import Trial
from draftcast.posts import Draft
from draftcast.text import Token

MOST_TRIED = 18  # with the embedding held
MOST_HELPING, MOST_HURTING = 4, 3  # of those, re-scored in full
LEAST_EFFECT = 0.5  # points
COMMON_SHARE = 0.1  # a short word in more of the author's posts than this is grammar, in whatever language
GRAMMAR = frozenset(
    """about after also been before being between both could does doing done down during each even from have having
    here into just like more most much must only onto other over same should since some such than that their them then
    there these they this those through under until upon very were what when where which while whom whose will with
    within would your yours""".split()
)


@dataclass(frozen=True)
class Highlight:
    start: int  # in code points of the text as sent
    end: int
    text: str
    effect: float  # in points; positive helps


def highlights(trial: Trial, past: Past) -> list[Highlight]:
    opening = trial.opening
    words = _candidates(opening.draft, past)
    if len(words) > MOST_HELPING + MOST_HURTING:
        order = np.argsort(opening.merits([_without(opening.draft, word) for word in words], hold=opening.embeddings))
        words = [words[place] for place in (*order[:MOST_HELPING], *order[-MOST_HURTING:])]
    effects = -trial.gains(trial.merits([_without(trial.draft, word) for word in words]))
    found = [
        Highlight(word.start, word.end, word.text, effect)
        for word, effect in zip(words, effects.tolist(), strict=True)
        if abs(effect) >= LEAST_EFFECT
    ]
    return sorted(found, key=lambda highlight: -highlight.effect)


def _candidates(draft: Draft, past: Past) -> list[Token]:
    """A repeated word is passed over, since taking out one use says little of the word."""
    if sum(token.kind != "punctuation" for token in draft.tokens) < 2:
        return []
    uses = Counter(token.text.lower() for token in draft.tokens)
    words = [token for token in draft.tokens if uses[token.text.lower()] == 1 and _carries_meaning(token, past)]
    return sorted(words, key=lambda word: (word.kind == "word", -len(word.text)))[:MOST_TRIED]


def _carries_meaning(token: Token, past: Past) -> bool:
    if token.kind != "word":
        return token.kind in ("hashtag", "mention", "emoji")
    word = token.text.lower().replace("’", "'")
    stem = max(word.split("'"), key=len)
    if word == token.text.upper():  # a script without capitals, where short words say much
        return past.share_with(word) <= COMMON_SHARE
    if len(stem) <= 3:
        return len(stem) > 1 and token.text.isupper()
    common = len(stem) <= 5 and past.share_with(word) > COMMON_SHARE
    return not (common or stem in GRAMMAR or word.endswith("n't"))


def _without(draft: Draft, word: Token) -> Draft:
    return replace(draft, text=draft.text[: word.start] + draft.text[word.end :])
