"""Plugins with the mistakes that newcomers make, each marked with the check that must catch it."""

import random
import time
from dataclasses import replace
from datetime import UTC, datetime
from typing import ClassVar

import numpy as np

from draftcast.plugin import Block, Edit, Editor, EstimatorLearner, Family, Learner, Measures, Prediction

FLAWED = []


def caught_by(check, words):
    def mark(component):
        FLAWED.append((component, check, words))
        return component

    return mark


class Sound(Measures):
    name = "flawed"

    def measure(self, draft):
        return {"value": self.value(draft)}

    def value(self, draft):
        return len(draft.text)


@caught_by("interface", r"no attribute 'reposts' \(flawed.py, line \d+\)")
class ReadsADraftsCounts(Sound):
    def value(self, draft):
        return draft.reposts


@caught_by("odd-drafts", "earlier posts are unknown")
class CountsOnEarlierPosts(Sound):
    def value(self, draft):
        return len(draft.earlier) if draft.urls is not None else 0


@caught_by("no-leak", "only the times of later posts")
class MeasuresTheWaitForTheNextPost(Sound):
    def fit(self, posts):
        self.times_ = [post.created_at.timestamp() for post in posts]

    def value(self, draft):
        moment = draft.created_at.timestamp()
        return min((time - moment for time in self.times_ if time > moment), default=0)


@caught_by("interface", "must return a dict of names and numbers, not int")
class ReturnsABareNumber(Sound):
    def measure(self, draft):
        return len(draft.text)


@caught_by("interface", "same names, in the same order")
class NamesItsMeasuresAfterTheWords(Sound):
    def measure(self, draft):
        return dict.fromkeys(draft.words, 1)


@caught_by("interface", "returned a ndarray, not a Block")
class ReturnsAnArray(Sound):
    def transform(self, drafts):
        return np.ones((len(drafts), 1))


@caught_by("interface", "other columns for new drafts")
class TakesItsColumnsFromTheBatch(Sound):
    def transform(self, drafts):
        words = sorted({word for draft in drafts for word in draft.words[:1]} | {str(len(drafts))})
        return Block(np.array([[word in draft.words for word in words] for draft in drafts]), words)


@caught_by("odd-drafts", "On an empty draft, it raised IndexError")
class ReadsTheFirstCharacter(Sound):
    def value(self, draft):
        return draft.text[0].isdigit()


@caught_by("odd-drafts", "On an emoji-only draft, it raised ZeroDivisionError")
class DividesByTheWords(Sound):
    def value(self, draft):
        return len(draft.text) and len(draft.text) / len(draft.words)


@caught_by("odd-drafts", "On a right-to-left draft, it returned a value that is NaN")
class KnowsOnlyLatinLetters(Sound):
    def value(self, draft):
        return 1 if all(map(str.isascii, draft.words)) else None


@caught_by(
    "odd-drafts", "On a very long draft, it returned a value that is NaN, None or infinite in the column 'value'"
)
class Overflows(Sound):
    def value(self, draft):
        return 1e305 * len(draft.text)


@caught_by("odd-drafts", "On a draft whose flags, links and audience are None")
class PassesOnAnUnknownFlag(Sound):
    def value(self, draft):
        return draft.has_media


@caught_by("thin-history", "only the likes are known, it raised TypeError")
class SumsUnknownCounts(Sound):
    def fit(self, posts):
        self.total_ = sum(post.reposts for post in posts)


class MeanOfOpeners(Family):
    """The mean reposts of the posts that open with the same word."""

    name = "flawed"

    def fit(self, posts):
        self.seen_ = {}
        for post in posts:
            self.seen_.setdefault(post.words[:1], []).append(post.reposts or 0)

    def transform(self, drafts):
        return Block(np.array([[np.mean(self.seen_.get(draft.words[:1], 0))] for draft in drafts]), ["mean"])


caught_by("no-leak", "its own counts")(MeanOfOpeners)


@caught_by("no-leak", "its own counts")
class LeaksBehindChosenColumns(MeanOfOpeners):
    chooses_columns = True

    def transform(self, drafts):
        best = max(map(max, self.seen_.values()))
        return Block(np.repeat(super().transform(drafts).values, 2, axis=1), ["mean", f"up to {best}"])


@caught_by("reasons", "'vaule', which is not one of its columns")
class MisspellsAReason(Sound):
    reasons: ClassVar = {"vaule": ("Longer", "Shorter")}


@caught_by("reasons", "one sentence, not a pair")
class GivesHalfAReason(Sound):
    reasons: ClassVar = {"value": "Longer"}


@caught_by("reasons", "worded the column 'value' as 3")
class DescribesWithANumber(Sound):
    def describe(self, column, value, usual):
        return 3


@caught_by("deterministic", "when asked again")
class ReadsTheClock(Sound):
    def value(self, draft):
        return datetime.now(UTC).microsecond


@caught_by("deterministic", "when fitted again")
class FitsAtRandom(Sound):
    def fit(self, posts):
        self.shift_ = random.random() * 1e6

    def value(self, draft):
        return self.shift_


@caught_by("alone-or-in-batch", "alone than in a batch")
class CentresOnTheBatch(Sound):
    def transform(self, drafts):
        lengths = super().transform(drafts).values
        return Block(lengths - lengths.mean(), ["value"])


@caught_by("saves-and-loads", "Once saved and loaded, it raised AttributeError")
class ForgetsTheUnderscore(Sound):
    def fit(self, posts):
        self.known = {word for post in posts for word in post.words}

    def value(self, draft):
        return len(self.known.intersection(draft.words))


@caught_by("saves-and-loads", "other values once saved and loaded")
class ForgetsTheUnderscoreQuietly(ForgetsTheUnderscore):
    known = frozenset()


@caught_by("saves-and-loads", "holds a function, which cannot be saved")
class KeepsAFunction(Sound):
    def fit(self, posts):
        self.rule_ = lambda draft: 1


@caught_by("another-process", "other values in another process")
class HashesStrings(Sound):
    def value(self, draft):
        return hash(draft.text) % 1000


@caught_by("another-process", "Loaded in another process, it failed.*KeyError")
class LearnsIntoItsClass(Sound):
    learned: ClassVar = {}

    def fit(self, posts):
        self.learned["posts"] = len(posts)

    def value(self, draft):
        return self.learned["posts"]


@caught_by("speed", "for one draft; the limit is 50 ms")
class WaitsForEachDraft(Sound):
    def value(self, draft):
        time.sleep(0.06)
        return 1


@caught_by("speed", "for a very long draft; the limit is 1,000 ms")
class StallsOnLongDrafts(Sound):
    def value(self, draft):
        time.sleep(1.01 * (len(draft.text) > 1000))
        return 1


class SoundLearner(Learner):
    name = "flawed"

    def fit(self, rows, targets):
        self.means_ = np.nanmean(targets, axis=0)

    def predict(self, rows):
        return Prediction(self.means_ + self.lift(rows.measures()[:, :1]))

    def lift(self, first):
        return np.tanh(first)


@caught_by("interface", "returned a ndarray, not a Prediction")
class PredictsAnArray(SoundLearner):
    def predict(self, rows):
        return super().predict(rows).points


@caught_by("interface", r"predicted the shape \(12,\) for 12 drafts and 2 targets")
class PredictsOnlyTheGoal(SoundLearner):
    def predict(self, rows):
        return Prediction(super().predict(rows).points[:, 0])


@caught_by("interface", "NaN")
class AveragesUnknownCounts(SoundLearner):
    def fit(self, rows, targets):
        self.means_ = targets.mean(axis=0)


@caught_by("interface", "a spread that is not above 0")
class IsTooSure(SoundLearner):
    def predict(self, rows):
        points = super().predict(rows).points
        return Prediction(points, spread=np.zeros_like(points))


@caught_by("interface", "a chance outside 0 to 1")
class PredictsOdds(SoundLearner):
    task = "chance"


@caught_by("odd-drafts", "On a row of zeros")
class DividesByAMeasure(SoundLearner):
    def lift(self, first):
        return np.where(first == 0, np.inf, 1)


@caught_by("thin-history", "no offset, it raised AttributeError")
class CountsOnTheOffset(SoundLearner):
    def fit(self, rows, targets):
        self.means_ = np.nanmean(targets, axis=0) - rows.offset.mean()


@caught_by("leaves-input-alone", "changed the arrays")
class CentresInPlace(SoundLearner):
    def predict(self, rows):
        first = rows.blocks[0].values
        first -= 1
        return super().predict(rows)


@caught_by("deterministic", "when fitted again")
class UnseededTrees(EstimatorLearner):
    name = "flawed"

    def estimator(self):
        from sklearn.ensemble import ExtraTreesRegressor

        return ExtraTreesRegressor(2)


@caught_by("alone-or-in-batch", "alone than in a batch")
class RanksWithinTheBatch(SoundLearner):
    def lift(self, first):
        return first.argsort(axis=0).argsort(axis=0)


class HomeMadeEstimator:
    def __sklearn_clone__(self):
        return HomeMadeEstimator()

    def get_params(self):
        return {}

    def fit(self, inputs, target):
        self.mean = float(target.mean())
        return self

    def predict(self, inputs):
        return np.full(len(inputs), self.mean)


@caught_by("saves-and-loads", r"not in its `trusted_types`: tests\.testing\.flawed\.HomeMadeEstimator")
class WrapsAStrangersEstimator(EstimatorLearner):
    name = "flawed"

    def estimator(self):
        return HomeMadeEstimator()


@caught_by("another-process", "other values in another process")
class HashesColumnNames(SoundLearner):
    def lift(self, first):
        return np.tanh(first) * (hash("measure 0") % 1000)


@caught_by("speed", "for one draft")
class PredictsSlowly(SoundLearner):
    def lift(self, first):
        time.sleep(0.06)
        return first


class SoundEditor(Editor):
    name = "flawed"

    def edits(self, draft, similar):
        yield Edit("Change it", replace(draft, text=self.changed(draft, similar)))

    def changed(self, draft, similar):
        return f"{draft.text} Wow"


@caught_by("interface", "something other than Edit")
class YieldsText(SoundEditor):
    def edits(self, draft, similar):
        yield draft.text.strip()


@caught_by("interface", "changed more of a draft")
class MakesANewDraft(SoundEditor):
    def edits(self, draft, similar):
        yield Edit("Change it", type(draft)(draft.text))


@caught_by("interface", "changed or dropped a link")
class LowersLinksToo(SoundEditor):
    def changed(self, draft, similar):
        return draft.text.lower()


@caught_by("interface", "made up a mention or a number")
class AddsAFigure(SoundEditor):
    def changed(self, draft, similar):
        return f"99 reasons: {draft.text}"


@caught_by("odd-drafts", "an empty draft, it raised IndexError")
class QuotesTheFirstWord(SoundEditor):
    def changed(self, draft, similar):
        return f"{draft.text} {draft.words[0]}"


@caught_by("thin-history", "no posts, it raised IndexError")
class NeedsASimilarPost(SoundEditor):
    def changed(self, draft, similar):
        return f"{draft.text} {similar[0].words[0]}"


@caught_by("deterministic", "when asked again")
class PicksAnEmoji(SoundEditor):
    def changed(self, draft, similar):
        return f"{draft.text} {random.choice('🎉🌊🦦')}"


@caught_by("speed", "for one draft")
class EditsSlowly(SoundEditor):
    def changed(self, draft, similar):
        time.sleep(0.01)
        return draft.text
