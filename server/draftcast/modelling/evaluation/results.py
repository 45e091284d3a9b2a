"""What `evaluate` and `reproduce` find. `--json` prints these as they are."""

from dataclasses import dataclass, field

from draftcast.modelling.evaluation.counts import CountsResult
from draftcast.modelling.evaluation.readings import Reading
from draftcast.modelling.evaluation.responses import Responses
from draftcast.modelling.evaluation.significance import Change


@dataclass
class Evaluation:
    """Either `variants`, for authors' counts, or `responses`, for the network."""

    variants: list[CountsResult] = field(default_factory=list)  # the baseline first
    responses: Responses | None = None
    readings: list[Reading] = field(default_factory=list)  # of the families named in --with and --without
    skipped: dict[str, str] = field(default_factory=dict)  # author → why
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class RepeatedRow:
    """`pearson` is None where the row was not measured."""

    label: str
    paper: float | None
    starred: bool
    pearson: float | None = None
    change: Change | None = None
    by_author: dict[str, float] = field(default_factory=dict)


@dataclass
class Reproduction:
    tables: dict[str, list[RepeatedRow]]
    best: Evaluation  # the paper's baseline and its best recipe, in full
    samples: dict[str, Evaluation]  # of responses
