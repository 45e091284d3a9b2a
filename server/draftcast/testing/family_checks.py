"""The checks that only a family must pass."""

from dataclasses import replace
from datetime import timedelta

import numpy as np

from draftcast.modelling.hosting.batches import is_stateless
from draftcast.modelling.hosting.blame import guarding
from draftcast.plugin import Array, Block, Post
from draftcast.plugin.earlier import in_sequence
from draftcast.testing.failures import FlawError, alike
from draftcast.testing.samples import ORDINARY, TRAINING, sample_posts, with_counts
from draftcast.testing.subjects import FamilySubject, dense

CHANGED_POSTS = (3, TRAINING // 2, TRAINING - 1)  # early, midway and last, of both authors
MOST_DESCRIBED = 200  # columns


def interface(subject: FamilySubject) -> None:
    family, training = subject.fit(sample_posts())
    scoring = subject.batch(range(ORDINARY)).block(family)
    if (scoring.kind, list(scoring.columns)) != (training.kind, list(training.columns)):
        raise FlawError("It gave other columns for new drafts than for the posts that it was fitted on.")
    if isinstance(scoring.columns, str) or not all(isinstance(column, str) for column in scoring.columns):
        raise FlawError("Its column names are not a list of strings.")


def no_leak(subject: FamilySubject) -> None:
    posts = sample_posts()
    family, honest = subject.fit(posts)
    if is_stateless(family):
        return  # it is only ever given drafts, which have no counts
    for row in CHANGED_POSTS:
        for count in (0, 5000):
            changed = [*posts[:row], with_counts(posts[row], count), *posts[row + 1 :]]
            if not alike(*_shared_values(honest, subject.fit(changed)[1], row)):
                raise FlawError("A post's training values changed when only its own counts did.")
    if honest.kind == "measures":
        _no_lookahead(subject, posts, honest)


def _no_lookahead(subject: FamilySubject, posts: list[Post], honest: Block) -> None:
    """What `fit` learns from all the times, such as a mean, moves the first posts' rows too, and is no leak."""
    cut = TRAINING // 2
    delayed = [replace(post, created_at=post.created_at + timedelta(weeks=1)) for post in posts[cut:]]
    block = subject.fit(in_sequence([*posts[:cut], *delayed]))[1]
    if list(block.columns) == list(honest.columns):
        moved = ~np.isclose(block.values[:cut], honest.values[:cut])
        if (moved[-2:].any(axis=0) & ~moved[: cut // 3].any(axis=0)).any():
            raise FlawError("A post's training values changed when only the times of later posts did.")


def _shared_values(first: Block, second: Block, row: int) -> tuple[Array, Array]:
    """Counts may decide which columns there are, so these are matched by name."""
    ones, others = dense(first)[row], dense(second)[row]
    if list(first.columns) == list(second.columns):
        return ones, others
    places = {column: place for place, column in enumerate(second.columns)}
    shared = [place for place, column in enumerate(first.columns) if column in places]
    return ones[shared], others[[places[first.columns[place]] for place in shared]]


def reasons(subject: FamilySubject) -> None:
    family = subject.fitted()
    block = subject.batch(range(ORDINARY)).block(family)
    for column, wording in family.reasons.items():
        if column not in block.columns and not family.chooses_columns:
            raise FlawError(f"Its `reasons` word '{column}', which is not one of its columns.")
        if isinstance(wording, str):
            raise FlawError(f"Its `reasons` give '{column}' one sentence, not a pair.")
    for column, values in zip(list(block.columns)[:MOST_DESCRIBED], dense(block).T, strict=False):
        for value in (values.min(), values.max()):
            with guarding(subject.name):
                sentence: object = family.describe(column, float(value), float(values.mean()))
            if not isinstance(sentence, str | None):
                raise FlawError(f"It worded the column '{column}' as {sentence!r}.")
