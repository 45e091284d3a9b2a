"""Results as tables and plots, for the terminal and the HTML report alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from draftcast.modelling.evaluation.counts import CountsResult, known_mean
from draftcast.modelling.evaluation.readings import Reading
from draftcast.modelling.evaluation.responses import RECALLS, ResponseResult, Responses
from draftcast.modelling.evaluation.results import Evaluation, RepeatedRow, Reproduction
from draftcast.modelling.evaluation.significance import Change

Series = dict[str, tuple[Sequence[float], Sequence[float]]]  # name → x and y

CHANGE_HEADER = ("Change", "95% interval", "p", "Verdict")
FEW_AUTHORS = 3  # with more, what was chosen for each is left to the report
MOST_READINGS = 60  # likewise
TIMING_NOTE = "“ms” is the time that the families and the learner take to score one draft on this machine."


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    detail: bool = False  # too long for a terminal, and folded in the report


@dataclass(frozen=True)
class Curves:
    """Precision against recall."""

    title: str
    series: Series
    chance: float


@dataclass(frozen=True)
class Scatters:
    """Predicted against actual, in a panel for each series."""

    title: str
    series: Series


Section = Table | Curves | Scatters | str  # a string is a note


def evaluation_sections(evaluation: Evaluation, title: str = "") -> Iterator[Section]:
    if evaluation.readings:
        yield _readings_table(evaluation.readings)
    if evaluation.variants:
        yield from _count_sections(evaluation.variants)
    if evaluation.responses:
        yield from _response_sections(evaluation.responses, title)
    if skipped := evaluation.skipped:
        few = len(skipped) <= FEW_AUTHORS
        yield from skipped.values() if few else [f"{len(skipped):,} authors have too few posts to judge."]
    yield from evaluation.notes


def reproduction_sections(reproduction: Reproduction) -> Iterator[Section]:
    for title, rows in reproduction.tables.items():
        yield Table(title, ("", "Paper", "Here", *CHANGE_HEADER), list(map(_repeated_row, rows)))
    if reproduction.tables:
        yield "Figures are mean Pearson. * marks a gain that the paper found significant, on its own seven authors."
    yield from evaluation_sections(reproduction.best)
    for name, sample in reproduction.samples.items():
        yield from evaluation_sections(sample, f"{name}: ")


def _count_sections(variants: list[CountsResult]) -> Iterator[Section]:
    names, authors = [variant.name for variant in variants], variants[0].authors
    by_author = zip(*(variant.authors for variant in variants), strict=True)
    yield Table(
        "Pearson for each author",
        ("Author", "Goal", "Learned", "Judged", *names),
        [
            [own[0].author, own[0].goal, f"{own[0].learned:,}", f"{len(own[0].actual):,}"]
            + [f"{each.pearson:.3f}" for each in own]
            for own in by_author
        ],
    )
    yield from _chosen_tables(variants)
    rows = [
        [each.name, f"{each.pearson:.3f}", _percent(each.pairs), *_change(each.change), *_time(each, variants[0])]
        for each in variants
    ]
    timed = variants[0].milliseconds is not None
    header = ("Variant", "Pearson", "Same-week pairs", *CHANGE_HEADER, *(("ms", "Added ms") if timed else ()))
    title = f"Accuracy on later posts, over {len(authors):,} author{'s' * (len(authors) > 1)}"
    yield Table(title, header, rows, _method("Pearson", variants[-1].change) + TIMING_NOTE * timed)
    for variant in variants:
        points: Series = {
            f"{each.author} ({each.pearson:.2f})": (each.actual, each.predicted) for each in variant.authors
        }
        yield Scatters(f"Predicted against actual: {variant.name}", points)


def _readings_table(readings: list[Reading]) -> Table:
    ways = {"up": "more does better", "down": "more does worse", "unclear": "no clear direction"}
    rows = [
        [
            each.family,
            each.measure,
            f"{each.fired:,} of {each.posts:,} posts",
            "" if each.correlation is None else f"{each.correlation:+.3f}",
            "it never fired" if not each.fired else "" if each.correlation is None else ways[each.direction],
        ]
        for each in readings
    ]
    note = "A measure fires where it is not zero. Each is read by itself, so another family may already tell the same."
    header = ("Family", "Measure", "Fired on", "Correlation", "Points")
    return Table("What was measured", header, rows, note, detail=len(rows) > MOST_READINGS)


def _chosen_tables(variants: list[CountsResult]) -> Iterator[Table]:
    matches = []
    columns: dict[tuple[str, str, str], str] = {}
    for variant in variants:
        for family in variant.authors[0].chosen:
            chosen = {each.author: each.chosen[family] for each in variant.authors}
            earlier = known_mean([each.earlier_match for each in chosen.values()])
            if earlier is not None:
                later = known_mean([each.later_match for each in chosen.values()])
                matches.append([variant.name, family, _percent(earlier), _percent(later)])
            for author, each in chosen.items():  # what variants share is listed once
                columns.setdefault((author, family, "; ".join(each.columns)), variant.name)
    if columns:
        rows = sorted([author, variant, family, listed] for (author, family, listed), variant in columns.items())
        many = len(variants[0].authors) > FEW_AUTHORS
        yield Table("What each family chose", ("Author", "Variant", "Family", "Columns"), rows, detail=many)
    if matches:
        yield Table("Posts that match something chosen", ("Variant", "Family", "Earlier", "Later"), matches)


def _response_sections(responses: Responses, prefix: str) -> Iterator[Section]:
    sample = (
        f"Learned from {responses.learned:,} posts and judged {responses.judged:,} later ones, "
        f"of which {responses.response_rate:.0%} got a response. "
    )
    removal = (
        "Each step also lacks the family that the step before leaned on most, and its AUC is compared with that step’s."
    )
    for title, results, note in (
        (
            "Any reply or repost",
            responses.variants,
            sample + _method("AUC", responses.variants[-1].change) + TIMING_NOTE,
        ),
        ("Removing families", responses.removal, removal),
    ):
        if results:
            rows = [
                [it.name, f"{it.auc:.3f}", f"{it.average_precision:.3f}", *_change(it.change), *_time(it, results[0])]
                for it in results
            ]
            yield Table(
                prefix + title, ("Variant", "AUC", "Avg. precision", *CHANGE_HEADER, "ms", "Added ms"), rows, note
            )
            curves: Series = {each.name: (RECALLS.tolist(), each.precision) for each in results}
            yield Curves(f"{prefix}{title}: precision and recall", curves, responses.response_rate)
    if responses.unknown:
        yield f"{prefix}Not measured, since no post here gives them: {', '.join(responses.unknown)}."


def _repeated_row(row: RepeatedRow) -> list[str]:
    paper = "" if row.paper is None else f"{row.paper:.3f}{'*' * row.starred}"
    return [row.label, paper, "not measured" if row.pearson is None else f"{row.pearson:.3f}", *_change(row.change)]


def _change(change: Change | None) -> list[str]:
    if change is None:
        return [""] * len(CHANGE_HEADER)
    p_value = "" if change.p_value is None else "<0.001" if change.p_value < 0.001 else f"{change.p_value:.3f}"
    interval = f"{change.low:+.3f} to {change.high:+.3f}"
    return [f"{change.difference:+.3f}", interval, p_value, change.verdict or "none: made-up data"]


def _method(measure: str, change: Change | None) -> str:
    return f"Changes are in {measure} against the first row, by a {change.method}. " if change else ""


def _time(result: CountsResult | ResponseResult, baseline: CountsResult | ResponseResult) -> list[str]:
    if result.milliseconds is None or baseline.milliseconds is None:
        return []
    added = "" if result is baseline else f"{result.milliseconds - baseline.milliseconds:+.2f}"
    return [f"{result.milliseconds:.2f}", added]


def _percent(share: float | None) -> str:
    return "" if share is None else f"{share:.1%}"
