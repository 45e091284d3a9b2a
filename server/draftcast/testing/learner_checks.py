"""The checks that only a learner must pass."""

from typing import get_args

import numpy as np

from draftcast.modelling.hosting.outputs import checked_prediction
from draftcast.plugin import Array, Rows
from draftcast.plugin.learners import Task
from draftcast.testing.failures import FlawError
from draftcast.testing.samples import ORDINARY
from draftcast.testing.subjects import LearnerSubject, dense


def interface(subject: LearnerSubject) -> None:
    task = subject.component.task
    if task not in get_args(Task):
        raise FlawError(f"Its task is {task!r}, not 'counts' or 'chance'.")
    chances = subject.output(subject.fitted())[:, 0]
    if task == "chance" and not 0 <= chances.min() <= chances.max() <= 1:
        raise FlawError("It predicted a chance outside 0 to 1.")


def leaves_input_alone(subject: LearnerSubject) -> None:
    (rows, targets), later = subject.training(), subject.rows(range(ORDINARY))

    def inputs() -> Array:
        return np.concatenate([_numbers(rows), targets.ravel(), _numbers(later)])

    before = inputs()
    checked_prediction(subject.fit(rows, targets), later, targets.shape[1])
    if not np.array_equal(before, inputs(), equal_nan=True):
        raise FlawError("It changed the arrays that it was given.")


def _numbers(rows: Rows) -> Array:
    return np.column_stack([*map(dense, rows.blocks), rows.times, np.asarray(rows.offset)]).ravel()
