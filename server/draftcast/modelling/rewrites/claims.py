"""Finds a claim that was added, dropped or changed, by the words that have no counterpart in the other text.

A synonym takes another word's place, so new and lost words pair off. What is left over says something of its own.
"""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby, pairwise

import numpy as np

from draftcast.modelling.rewrites.meanings import Meanings
from draftcast.modelling.rewrites.reading import Reading, Word, fold
from draftcast.modelling.rewrites.stems import same_stem, synonym_groups

MOST_CHANGED = 160  # words in one text only; more would be slow to pair off
MOST_REPEATS = 3  # words said once more than in the draft
# Words left unpaired in one text, and how many more that may be than in the other. A terser style drops a few.
MOST_NEW, MOST_LOST = (3, 1), (3, 2)
# The drift that one such word may cause: if it is new and nothing was lost for it, if something was, and if it is lost.
EXTRA_DRIFT, NEW_DRIFT, LOST_DRIFT = 0.015, 0.025, 0.06
WHOLE_CLAUSE = 4  # words, which make a claim even if only one of them is a content word
LEAST_AROUND = 3  # unchanged words around a change, which show that nothing was merely moved


def changed_claims(draft: Reading, rewrite: Reading, meanings: Meanings) -> Iterator[str]:
    if len({word.key for word in draft.words} ^ {word.key for word in rewrite.words}) > MOST_CHANGED:
        yield "It changes too many words to be checked."
    elif _repeats(rewrite) > _repeats(draft) + MOST_REPEATS:
        yield "It repeats itself."
    else:
        yield from _Differences(draft, rewrite, meanings).objections()


class _Differences:
    def __init__(self, draft: Reading, rewrite: Reading, meanings: Meanings) -> None:
        self.draft, self.rewrite, self.meanings = draft, rewrite, meanings
        self.gone, self.come = _unmatched(draft, rewrite), _unmatched(rewrite, draft)
        self.alike = meanings.between(self.gone, self.come)
        for direction in ("up", "down"):
            self.alike[np.ix_(draft.among(self.gone, direction), rewrite.among(self.come, direction))] += 0.3

    def objections(self) -> Iterator[str]:
        lost, new = self._unpaired(self._pairs(self.meanings.related))
        yield from _too_many("adds", self.rewrite, new, len(lost), MOST_NEW)
        yield from _too_many("drops", self.draft, lost, len(new), MOST_LOST)
        yield from self._drifts(lost, new)
        yield from self._substitutes(lost, new)
        if len(self.gone) <= 2 and len(self.come) <= 2:  # with so little reworded, one word may be the whole point
            pairs = self._pairs(self.meanings.synonyms)
            lost, new = self._unpaired({old: now for old, now in pairs.items() if not self.draft.may_be_name(old)})
        yield from self._changes_in_place(lost, new)

    def _pairs(self, least: float) -> dict[str, str]:
        """The closest pair off first."""
        pairs: dict[str, str] = {}
        for row, column in sorted(np.argwhere(self.alike >= least).tolist(), key=lambda at: -self.alike[at[0], at[1]]):
            if self.gone[row] not in pairs and self.come[column] not in pairs.values():
                pairs[self.gone[row]] = self.come[column]
        return pairs

    def _unpaired(self, pairs: dict[str, str]) -> tuple[set[str], set[str]]:
        return self.draft.stating({*self.gone} - {*pairs}), self.rewrite.stating({*self.come} - {*pairs.values()})

    def _drifts(self, lost: set[str], new: set[str]) -> Iterator[str]:
        extra = len(new) > len(lost)
        for word in (word for word in self.rewrite.words if word.key in new):
            drift = self.meanings.drift(word.key, self.rewrite, self.draft)
            if (extra and not self.meanings.known) or drift > (EXTRA_DRIFT if extra else NEW_DRIFT):
                yield f"It adds {_listed([word])}."
        for word in (word for word in self.draft.words if word.key in lost and self.meanings.known):
            if self.meanings.drift(word.key, self.draft, self.rewrite) > LOST_DRIFT:
                yield f"It drops {_listed([word])}."

    def _substitutes(self, lost: set[str], new: set[str]) -> Iterator[str]:
        """An unrelated word that follows the same word as a lost one did, like "at work" for "at school"."""
        places = {
            last.key: word
            for last, word in pairwise(self.draft.words)
            if word.key in lost and last.clause == word.clause
        }
        for last, word in pairwise(self.rewrite.words):
            if word.key in new and last.clause == word.clause and last.key in places:
                yield f"It changes {_listed([places[last.key]])} to {_listed([word])}."

    def _changes_in_place(self, lost: set[str], new: set[str]) -> Iterator[str]:
        """Words put in, cut or replaced where the text around them stays as it was."""
        before, after = ([word.key for word in each.words] for each in (self.draft, self.rewrite))
        odd, steps = {*self.gone, *self.come}, SequenceMatcher(None, before, after).get_opcodes()
        for at, (kind, start, end, new_start, new_end) in enumerate(steps):
            was = [word for word in self.draft.words[start:end] if word.is_content]
            now = [word for word in self.rewrite.words[new_start:new_end] if word.is_content]
            around = sum(step[2] - step[1] for step in steps[max(at - 1, 0) : at + 2] if step[0] == "equal")
            if kind == "equal" or around < LEAST_AROUND or any(word.key not in odd for word in was + now):
                continue
            cut, put = [word for word in was if word.key in lost], [word for word in now if word.key in new]
            if (cut and put) or (len(odd) == 2 and was and now and (cut or put)):
                yield f"It changes {_listed(cut or was)} to {_listed(put or now)}."
            elif put and len(new) > len(lost) and not was:
                yield f"It adds {_listed(put)}."
            elif cut and not new and (len(cut) > 1 or len(odd) == 1) and not now:
                yield f"It drops {_listed(cut)}."


def _repeats(reading: Reading) -> int:
    keys = [word.key for word in reading.words if word.is_content]
    return len(keys) - len(set(keys))


def _unmatched(one: Reading, other: Reading) -> list[str]:
    others = {word.key for word in other.words} | other.tags
    stems = {word.key for word in other.words if not word.is_figure}
    spelt_out = {token.start for token in one.tokens("hashtag") if fold(token.text[1:]) in others}
    own = (word.key for word in one.words if word.is_content and word.start not in spelt_out)
    keys = dict.fromkeys(key for key in own if key not in others)
    alike = {group for key in others for group in synonym_groups(key, one.language)}
    return [
        key
        for key in keys
        if alike.isdisjoint(synonym_groups(key, one.language)) and not any(same_stem(key, each) for each in stems)
    ]


def _too_many(verb: str, reading: Reading, keys: set[str], others: int, limits: tuple[int, int]) -> Iterator[str]:
    for words in ([*clause] for _, clause in groupby(reading.words, lambda word: word.clause)):
        content = [word for word in words if word.is_content and reading.stating({word.key})]
        own = [word for word in content if word.key in keys]
        enough = len(own) >= 2 or (len(words) >= WHOLE_CLAUSE and not others)
        if enough and 3 * len(own) > 2 * len(content):
            yield f"It {verb} a claim: {_listed(own)}."
    most, surplus = limits
    if len(keys) > min(most, others + surplus):
        yield f"It {verb} {_listed([word for word in reading.words if word.key in keys])}."


def _listed(words: list[Word]) -> str:
    return ", ".join(f"“{text}”" for text in list(dict.fromkeys(word.text for word in words))[:4])
