"""What each family makes of an author's recent posts: the values that a draft is compared with."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any

import numpy as np

from draftcast.modelling.advice.trials import families_of
from draftcast.modelling.hosting.batches import Batch
from draftcast.modelling.insights.findings import Findings
from draftcast.modelling.scoring.scorer import Scorer
from draftcast.plugin import Array, Block, Family
from draftcast.plugin.earlier import EARLIER_POSTS, in_sequence
from draftcast.posts import Draft, Kind

USUAL_POSTS, FEWEST_POSTS = 120, 10
SAME_THING = 0.6  # a column that correlates this well with a format measures much the same
SHIFT = timedelta(days=3, hours=7)  # changes the hour, the day and, for most posts, whether it is the weekend


@dataclass(frozen=True)
class UsualBlock:
    mean: Any  # one row, dense or sparse as the block is
    covariance: Array | None  # of `measures`
    timed: Array  # the columns that change with the time of posting
    leanings: Array | None = None  # of `measures`: 1 where the findings favour more of a column, -1 less, else 0


@dataclass(frozen=True)
class Usual:
    blocks: list[UsualBlock]  # in the order of `families_of`
    # By label: the merit that an ordinary post has over the mean block, which is like no real post.
    ordinary_leads: dict[str, float]


def label_of(family: Family) -> str:
    return family.label or family.name.replace("_", " ").replace("-", " ")


def usual_values(scorer: Scorer, kind: Kind, typed: Sequence[Draft], findings: Findings) -> Usual | None:
    if len(typed) < FEWEST_POSTS or not scorer.can_score(kind):
        return None
    latest = typed[-USUAL_POSTS - EARLIER_POSTS :]
    families, batch = families_of(scorer, kind), Batch(in_sequence(latest)[-USUAL_POSTS:])
    merit = scorer.merit(batch, kind)
    later = (at_time(draft, (draft.created_at.astimezone(UTC) + SHIFT).astimezone(scorer.zone)) for draft in latest)
    shifted = Batch(in_sequence(later)[-USUAL_POSTS:])  # all alike, so that their rhythm stays
    usual = {
        key: _usual_block(batch.block(family), shifted if batch.block(family).kind != "embedding" else batch, family)
        for key, family in families.items()
    }
    measures = {key: family for key, family in families.items() if batch.blocks[key].kind == "measures"}
    usual |= {key: replace(usual[key], leanings=_leanings(batch.blocks[key], batch, findings)) for key in measures}
    leads, everyone = {}, np.zeros(len(batch), int)
    for label in {label_of(family) for family in measures.values()}:
        means: dict[Hashable, Block] = {
            key: replace(batch.blocks[key], values=usual[key].mean[everyone])
            for key, family in measures.items()
            if label_of(family) == label
        }
        leads[label] = float(np.mean(merit - scorer.merit(Batch(batch.drafts, batch.blocks | means), kind)))
    return Usual(list(usual.values()), leads)


def at_time(draft: Draft, moment: datetime) -> Draft:
    """The same draft at another time, without tokenising it again."""
    moved = replace(draft, created_at=moment)
    vars(moved).update(vars(draft) | vars(moved))
    return moved


def _leanings(block: Block, batch: Batch, findings: Findings) -> Array:
    """The host knows no column by name, so each is matched to the format that it follows most closely."""
    rows = [findings.formats.of(draft) for draft in batch.drafts]
    formats = np.array([[bool(has) for has in row.values()] for row in rows], float)
    ones, others = ((it - it.mean(axis=0)) / (it.std(axis=0) + 1e-9) for it in (block.values, formats))
    correlations = ones.T @ others / len(batch)
    votes = np.sign(correlations) * [findings.leaning(("formats", each.name)) for each in rows[0]]
    closest = np.abs(correlations * votes).argmax(axis=1)[:, None]
    leanings: Array = np.take_along_axis(votes * (np.abs(correlations) >= SAME_THING), closest, axis=1)[:, 0]
    return leanings


def _usual_block(block: Block, shifted: Batch, family: Family) -> UsualBlock:
    timed = np.flatnonzero(np.asarray(abs(block.values - shifted.block(family).values).sum(axis=0)).ravel() > 1e-9)
    mean = np.asarray(block.values.mean(axis=0)).reshape(1, -1)
    if block.kind == "terms":
        return UsualBlock(type(block.values)(mean), None, timed)
    centred = block.values - mean
    return UsualBlock(mean, centred.T @ centred / len(centred) if block.kind == "measures" else None, timed)
