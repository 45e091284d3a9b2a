"""A family or a learner behind one face, so that most checks serve both. Each is driven by the host's own code."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Generic, TypeVar

import numpy as np

from draftcast.modelling.hosting.batches import Batch
from draftcast.modelling.hosting.blame import blaming
from draftcast.modelling.hosting.declarations import well_declared
from draftcast.modelling.hosting.outputs import checked_prediction
from draftcast.modelling.hosting.registry import Plugins
from draftcast.modelling.training.predictor import fit_family
from draftcast.plugin import Array, Block, Family, Learner, OfflineContext, Post, Rows
from draftcast.testing import samples

C = TypeVar("C", Family, Learner)


class Subject(ABC, Generic[C]):
    cases: Sequence[str]  # what to call each input: the ordinary ones, then the odd

    def __init__(self, component: type[C], options: Mapping[str, Any]) -> None:
        self.component: type[C] = component
        self.options, self.name = options, well_declared(component).name
        self.plugins = Plugins()
        self.plugins.add(component, "under check")

    @abstractmethod
    def fitted(self) -> C:
        """A new one, fitted on ordinary posts."""

    @abstractmethod
    def work(self, fitted: C, cases: Sequence[int]) -> Callable[[], Array]:
        """What gives its output, a row for each case. The inputs are made already, so that it can be timed."""

    @abstractmethod
    def thin_trials(self) -> Iterator[tuple[str, Callable[[], object]]]:
        """Each fits on a history that lacks something, and then uses the result."""

    def output(self, fitted: C, cases: Sequence[int] = range(samples.ORDINARY)) -> Array:
        return self.work(fitted, cases)()


class FamilySubject(Subject[Family]):
    def __init__(self, component: type[Family], options: Mapping[str, Any]) -> None:
        super().__init__(component, options)
        drafts = samples.sample_drafts()
        self.cases, self._drafts = list(drafts), list(drafts.values())

    def fit(self, posts: Sequence[Post]) -> tuple[Family, Block]:
        """With the block that a learner would be trained on."""
        family = self.plugins.family(self.name, self.options, OfflineContext())
        with blaming(self.name):
            family.prepare()
            family.fingerprint()
        return family, fit_family(family, posts, Batch([post.draft for post in posts]))

    def fitted(self) -> Family:
        return self.fit(samples.sample_posts())[0]

    def batch(self, cases: Sequence[int]) -> Batch:
        return Batch([replace(self._drafts[case]) for case in cases])

    def work(self, fitted: Family, cases: Sequence[int]) -> Callable[[], Array]:
        batch = self.batch(cases)
        return lambda: dense(batch.block(fitted))

    def thin_trials(self) -> Iterator[tuple[str, Callable[[], object]]]:
        for name, posts in samples.thin_histories().items():
            yield name, partial(self._try, posts)

    def _try(self, posts: Sequence[Post]) -> None:
        self.output(self.fit(posts)[0])


class LearnerSubject(Subject[Learner]):
    cases = samples.ROW_NAMES

    def training(self) -> tuple[Rows, Array]:
        return samples.sample_rows(range(samples.TRAINING)), samples.sample_targets(self.component.task)

    def fit(self, rows: Rows, targets: Array) -> Learner:
        learner = self.plugins.learner(self.name, self.options)
        with blaming(self.name):
            learner.fit(rows, targets)
        return learner

    def fitted(self) -> Learner:
        return self.fit(*self.training())

    def rows(self, cases: Sequence[int]) -> Rows:
        return samples.sample_rows([samples.TRAINING + case for case in cases])

    def work(self, fitted: Learner, cases: Sequence[int]) -> Callable[[], Array]:
        return partial(_predicted, fitted, self.rows(cases), self.training()[1].shape[1])

    def thin_trials(self) -> Iterator[tuple[str, Callable[[], object]]]:
        targets = self.training()[1]
        yield "measures alone, with no offset", partial(self._try, targets[:, :1], _measures_alone)
        if self.component.task == "counts":
            yield "counts that are all 0", partial(self._try, np.zeros_like(targets[:, :1]), replace)
            targets[:-1, 1] = np.nan
            yield "a second count that only one post has", partial(self._try, targets, replace)

    def _try(self, targets: Array, narrowed: Callable[[Rows], Rows]) -> None:
        learner = self.fit(narrowed(self.training()[0]), targets)
        _predicted(learner, narrowed(self.rows(range(samples.ORDINARY))), targets.shape[1])


def subject_of(component: object, options: Mapping[str, Any]) -> Subject[Any]:
    if isinstance(component, type) and issubclass(component, Family):
        return FamilySubject(component, options)
    if isinstance(component, type) and issubclass(component, Learner):
        return LearnerSubject(component, options)
    raise TypeError(f"The checks take a subclass of Family, Learner or Editor itself, not {component!r}.")


def dense(block: Block) -> Array:
    return np.array(block.values.toarray() if block.kind == "terms" else block.values)


def _measures_alone(rows: Rows) -> Rows:
    return Rows(rows.blocks[:1], rows.times)


def _predicted(learner: Learner, rows: Rows, outputs: int) -> Array:
    prediction = checked_prediction(learner, rows, outputs)
    return np.hstack([each for each in (prediction.points, prediction.merit, prediction.spread) if each is not None])
