"""Which words help and which hurt: the change in score when each is taken out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from draftcast.modelling.advice.edits import capitalised
from draftcast.modelling.advice.past import Past
from draftcast.modelling.advice.trials import Trial
from draftcast.posts import Draft
from draftcast.text import Token

MOST_TRIED = 18  # with the embedding held
MOST_HELPING, MOST_HURTING = 4, 2  # of those, re-scored in full
MOST_SHOWN = 3  # of each sign
LEAST_EFFECT = 0.5  # points
COMMON_SHARE = 0.1  # a short word in more of the author's posts than this is grammar, in whatever language
GRAMMAR = frozenset(
    """about after also been before being between both could does doing done down during each ever from have having
    here into just like more most much must only onto other over same should since some such than that their them then
    there these they this those through under until upon very were what when where which while whom whose will with
    even within would your yours""".split()
)


@dataclass(frozen=True)
class Highlight:
    start: int  # in code points of the text as sent
    end: int
    text: str
    effect: float  # in points; positive helps


def highlights(trial: Trial, past: Past) -> list[Highlight]:
    """From the one that helps most to the one that hurts most."""
    opening = trial.opening
    words = _candidates(opening.draft, past)
    if len(words) > MOST_HELPING + MOST_HURTING:
        order = np.argsort(opening.merits([_without(opening.draft, word) for word in words], hold=opening.embeddings))
        words = [words[place] for place in (*order[:MOST_HELPING], *order[-MOST_HURTING:])]
    effects = -trial.gains(trial.merits([_without(trial.draft, word) for word in words]))
    found = [
        Highlight(words[place].start, words[place].end, words[place].text, float(effects[place]))
        for place in np.argsort(-effects)
    ]
    helping = [each for each in found if each.effect >= LEAST_EFFECT][:MOST_SHOWN]
    return helping + [each for each in found if each.effect <= -LEAST_EFFECT][-MOST_SHOWN:]


def _candidates(draft: Draft, past: Past) -> list[Token]:
    """A repeated word is passed over, since taking out one use says little of the word."""
    tokens = _with_compounds(draft.tokens)
    if sum(token.kind != "punctuation" for token in tokens) < 2:
        return []
    uses = Counter(token.text.lower() for token in tokens)
    words = [token for token in tokens if uses[token.text.lower()] == 1 and _carries_meaning(token, past)]
    return sorted(words, key=lambda word: (word.kind == "word", -len(word.text)))[:MOST_TRIED]


def _with_compounds(tokens: Sequence[Token]) -> list[Token]:
    """Words like "five-year" and "Forscher*innen" as one token."""
    joined: list[Token] = []
    for token in tokens:
        joined.append(token)
        if len(joined) >= 3:
            first, joint, last = joined[-3:]
            touching = first.end == joint.start and joint.end == last.start
            if touching and joint.text in "-*&" and {first.kind, last.kind} <= {"word", "number"}:
                joined[-3:] = [Token("word", first.text + joint.text + last.text, first.start, last.end)]
    return joined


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
    """The next word takes over an opening capital, or any first word would get the credit for it."""
    before, after = draft.text[: word.start], draft.text[word.end :]
    if not before.strip() and not word.text[0].islower():
        after = capitalised(after.lstrip(" ,:"))
    return replace(draft, text=before + after)
