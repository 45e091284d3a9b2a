"""The few things that move a draft's score most: the change when each takes the author's usual value.

Terms and embeddings speak only through highlighted words, since nobody can act on "the subject".
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from draftcast.modelling.advice.highlights import Highlight
from draftcast.modelling.advice.past import Past
from draftcast.modelling.advice.trials import Trial
from draftcast.modelling.advice.usual import Usual, UsualBlock, label_of
from draftcast.modelling.hosting.batches import Batch
from draftcast.modelling.hosting.blame import guarding
from draftcast.normalising import as_typed, has_link
from draftcast.plugin import Array, Block, Draft, Family
from draftcast.plugin.families import UNKNOWN

MOST_REASONS, MOST_TRIED = 4, 32
LEAST_EFFECT = 1.5  # points
REMARKABLE = 0.5  # standard deviations from the usual value, below which a column is not worth a remark
FOLLOWS = 0.5  # a column without words moves with the others where they explain this share of its variance

WITHOUT = {
    "link": "It has a link",
    "hashtag": "It has hashtags",
    "mention": "It mentions another account",
    "emoji": "It has emoji",
}


@dataclass(frozen=True)
class Reason:
    text: str
    effect: float  # in points; positive helps


@dataclass
class _Change:
    """Some blocks' rows as they would usually be."""

    rows: dict[Hashable, Any] = field(default_factory=dict)
    whole: bool = False  # whether it goes by a family's label rather than by a column's words
    size: float = np.inf  # in standard deviations
    expected: float = 0  # the sign of its effect, where the author's findings have one


def reasons(trial: Trial, past: Past, highlights: Sequence[Highlight], with_time: bool) -> list[Reason]:
    found = _against_usual(trial, past.usual, with_time) if past.usual else _against_plain(trial)
    for word in dict.fromkeys([*highlights[:1], *highlights[-1:]]):
        found.append(Reason(f"It has {word.text}" if word.text[0] in "#＃" else f"It says “{word.text}”", word.effect))
    clear = [reason for reason in found if abs(reason.effect) >= LEAST_EFFECT]
    return sorted(clear, key=lambda reason: -abs(reason.effect))[:MOST_REASONS]


def _against_usual(trial: Trial, usual: Usual, with_time: bool) -> list[Reason]:
    changes: dict[str, _Change] = defaultdict(_Change)
    readings = Batch(_other_readings(trial))
    for (key, family), own in zip(trial.families.items(), usual.blocks, strict=True):
        block, muted = trial.blocks[key], set() if with_time else set(own.timed.tolist())
        if block.kind != "measures":
            continue
        if any(phrases := _phrases(family, block, own)):
            muted |= _doubtful(family, block, own, phrases, readings)
            for phrase, row, size, expected in _column_changes(block, own, phrases, muted):
                change = changes[phrase]
                change.rows[key], change.size, change.expected = row, size, expected
        elif not muted:
            changes[label_of(family)].rows[key], changes[label_of(family)].whole = own.mean, True
    return [
        replace(reason, text=f"{reason.text}: {'stronger' if reason.effect > 0 else 'weaker'} than your usual")
        if changes[name].whole
        else reason
        for name, reason in _measured(trial, changes, usual.ordinary_leads).items()
        if reason.effect * changes[name].expected >= 0
    ]


def _against_plain(trial: Trial) -> list[Reason]:
    """With no history to say what is usual, the draft is compared with itself less one thing."""
    draft, others = trial.batch.drafts[0], {}
    for kind, phrase in WITHOUT.items():
        spans = [token for token in draft.tokens if token.kind == kind]
        if spans and (kind != "link" or has_link(draft)):
            starts, ends = [0, *(span.end for span in spans)], [*(span.start for span in spans), None]
            text = "".join(draft.text[start:end] for start, end in zip(starts, ends, strict=True))
            said = "It has a hashtag" if kind == "hashtag" and len(spans) == 1 else phrase
            others[said] = replace(draft, text=text, urls=None if kind == "link" else draft.urls)
    if draft.has_media is not None:
        said = "It has an image or video" if draft.has_media else "It has no image or video"
        others[said] = replace(draft, has_media=not draft.has_media)
    effects = -trial.gains(trial.merits(list(others.values())))
    return list(map(Reason, others, effects.tolist()))


def _other_readings(trial: Trial) -> list[Draft]:
    """What else the draft may be, or look like to its author: with an image and without, and its text as sent."""
    typed = trial.batch.drafts[0]
    readings = [] if typed.text == trial.draft.text.strip() else [replace(typed, text=trial.draft.text)]
    if typed.has_media is None:
        readings += [as_typed(replace(typed, has_media=each), trial.scorer.zone) for each in (False, True)]
    return readings


def _doubtful(family: Family, block: Block, usual: UsualBlock, phrases: list[str | None], readings: Batch) -> set[int]:
    """The columns that are unknown, or whose words would not hold on another reading."""
    values = dict(zip(block.columns, block.values[0], strict=True))
    doubtful = {column for column, name in enumerate(block.columns) if values.get(name + UNKNOWN)}
    for row in range(len(readings)):
        others = _phrases(family, readings.block(family), usual, row)
        doubtful |= {column for column, phrase in enumerate(phrases) if phrase != others[column]}
    return doubtful


def _phrases(family: Family, block: Block, usual: UsualBlock, row: int = 0) -> list[str | None]:
    with guarding(family.name):
        said = map(family.describe, block.columns, block.values[row].tolist(), usual.mean[0].tolist())
        return [phrase if isinstance(phrase, str) else None for phrase in said]


def _column_changes(
    block: Block, usual: UsualBlock, phrases: list[str | None], muted: set[int]
) -> Iterator[tuple[str, Array, float, float]]:
    """Columns with the same words move together, and those without words follow, so that the row stays plausible."""
    assert usual.covariance is not None
    assert usual.leanings is not None
    gaps, variances = usual.mean[0] - block.values[0], usual.covariance.diagonal()
    sizes = np.abs(gaps) / np.sqrt(variances + 1e-9)
    spoken = np.array([bool(phrase) for phrase in phrases])
    among, across = usual.covariance[np.ix_(spoken, spoken)], usual.covariance[spoken]
    slopes = np.zeros_like(usual.covariance)
    slopes[spoken] = np.linalg.solve(among + np.diag(0.01 * among.diagonal() + 1e-9), across)
    slopes[:, spoken | ((slopes * usual.covariance).sum(axis=0) < FOLLOWS * variances)] = 0
    for phrase in filter(None, dict.fromkeys(phrases)):
        moved = np.array([each == phrase and column not in muted for column, each in enumerate(phrases)])
        if (size := float((sizes * moved).max())) >= REMARKABLE:
            yield (
                phrase,
                block.values + gaps * moved + (gaps * moved) @ slopes,
                size,
                -np.sign(gaps * moved) @ usual.leanings,
            )


def _measured(trial: Trial, changes: dict[str, _Change], leads: dict[str, float]) -> dict[str, Reason]:
    tried = sorted(changes, key=lambda name: -changes[name].size)[:MOST_TRIED]
    if not tried:
        return {}
    blocks = {
        key: _stacked(block, [changes[name].rows.get(key) for name in tried]) for key, block in trial.blocks.items()
    }
    merits = trial.merits_of([trial.batch.drafts[0]] * len(tried), blocks)
    merits = merits + [leads.get(name, 0.0) if changes[name].whole else 0.0 for name in tried]
    effects = zip(tried, (-trial.gains(merits)).tolist(), strict=True)
    return {name: Reason(name[:1].upper() + name[1:], effect) for name, effect in effects}


def _stacked(block: Block, rows: list[Array | None]) -> Block:
    """None stands for the block's own row."""
    if all(row is None for row in rows):
        return block.take(np.zeros(len(rows), int))
    return replace(block, values=np.vstack([block.values if row is None else row for row in rows]))
