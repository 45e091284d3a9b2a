"""Which words help and which hurt: the change in score when each is taken out, where the author's record agrees."""

from collections import Counter
from dataclasses import dataclass, replace
from math import log

from draftcast.modelling.advice.evidence import sureness
from draftcast.modelling.advice.trials import Trial
from draftcast.modelling.insights.effects import Effect
from draftcast.modelling.insights.findings import Findings, Key
from draftcast.posts import Draft
from draftcast.text import Token

MOST_TRIED = 6
MOST_SHOWN = 3  # of each sign
# Of an author's hundreds of words, many pass a 95% interval by luck. So those need more from the model, in points.
LEAST_EFFECT_AT_95, LEAST_EFFECT_AT_99 = 2.0, 1.0
WIDENING = 1.31  # from the one interval to the other


@dataclass(frozen=True)
class Highlight:
    start: int  # in code points of the text as sent
    end: int
    text: str
    effect: float  # in points; positive helps


def highlights(trial: Trial, findings: Findings) -> list[Highlight]:
    """From the one that helps most to the one that hurts most. A model gives any word some effect, mostly noise."""
    words = _candidates(trial.opening.draft, findings)
    effects = (-trial.gains(trial.merits([_without(trial.draft, word) for word in words]))).tolist()
    steady = [
        Highlight(word.start, word.end, word.text, effect)
        for word, effect in sorted(zip(words, effects, strict=True), key=lambda pair: -pair[1])
        if effect * findings.leaning(_key(word)) >= _least_effect(findings.effects[_key(word)])
    ]
    return [it for it in steady if it.effect > 0][:MOST_SHOWN] + [it for it in steady if it.effect < 0][-MOST_SHOWN:]


def _key(word: Token) -> Key:
    return "hashtags" if word.kind == "hashtag" else "words", word.text.lower()


def _candidates(draft: Draft, findings: Findings) -> list[Token]:
    """A repeated word is passed over, since taking out one use says little of the word. So is part of a compound."""
    said = [token for token in draft.tokens if token.kind in ("word", "hashtag")]
    uses = Counter(map(_key, said))
    leaning = [word for word in said if uses[_key(word)] == 1 and findings.leaning(_key(word))]
    whole = [word for word in leaning if not _is_joined(word, draft.text)] if len(said) > 1 else []
    return sorted(whole, key=lambda word: -sureness(_key(word), findings))[:MOST_TRIED]


def _least_effect(record: Effect) -> float:
    sure = abs(log(record.ratio)) > WIDENING * log(record.high / record.ratio)
    return LEAST_EFFECT_AT_99 if sure else LEAST_EFFECT_AT_95


def _is_joined(word: Token, text: str) -> bool:
    """By a mark, or to a number, as the unit in “5月” is."""
    sides = text[max(word.start - 2, 0) : word.start][::-1], text[word.end : word.end + 2]
    return any(side[:1].isdigit() or (len(side) == 2 and side[0] in "-*&" and side[1].isalnum()) for side in sides)


def _without(draft: Draft, word: Token) -> Draft:
    """The next word takes over an opening capital, or any first word would get the credit for it."""
    before, after = draft.text[: word.start], draft.text[word.end :]
    if not before.strip() and not word.text[0].islower():
        after = after.lstrip(" ,:")
        after = after if after.startswith("http") else after[:1].upper() + after[1:]
    return replace(draft, text=before + after)
