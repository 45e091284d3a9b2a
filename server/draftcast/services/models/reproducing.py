"""Repeats the papers' comparisons on a folder of native files. No post is imported."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from draftcast.errors import InvalidInputError, TooFewPostsError
from draftcast.history.files.options import ReadOptions
from draftcast.history.files.reading import read_files
from draftcast.modelling.evaluation.counts import CountsResult
from draftcast.modelling.evaluation.experiments import Row, built_in_experiments
from draftcast.modelling.evaluation.results import Evaluation, RepeatedRow, Reproduction
from draftcast.modelling.evaluation.splits import Timeline
from draftcast.modelling.evaluation.variants import prepared
from draftcast.plugin import Context, OfflineContext
from draftcast.posts import Author, Post
from draftcast.services.application import Application, Report, silently
from draftcast.services.models.evaluating import evaluate_counts, evaluate_responses
from draftcast.store.database import now
from draftcast.store.posts import post_key

BASELINE = "Base"
MOST_POOLED = 100_000  # the latest, where the authors' posts stand in for a sample of the network


def reproduce(app: Application, folder: Path, most: int, *, pages: bool, report: Report = silently) -> Reproduction:
    """The timelines are the folder's files, or those in its `authors/`. Each file in its `network/` is a sample."""
    files, sample_files = _native_files(folder / "authors") or _native_files(folder), _native_files(folder / "network")
    if not files and not sample_files:
        raise InvalidInputError(f"{folder} holds no .jsonl file. `draftcast export > FOLDER/posts.jsonl` makes one.")
    timelines = _read(files, report)
    context: Context = app.training_context() if pages else OfflineContext()
    reproduction = _repeat_tables(app, timelines, context, most, pages, report)
    samples = {path.stem: [path] for path in sample_files}
    for done, (name, own) in enumerate((samples or {folder.resolve().name: []}).items()):
        report(f"Judging responses in {name}", done, len(samples))
        posts = [post for posts in (_read(own, report) if own else timelines).values() for post in posts]
        latest = sorted(posts, key=lambda post: post.created_at)[0 if own else -MOST_POOLED :]
        reproduction.samples[name] = _repeat_figures(app, name, latest)
    if not reproduction.tables and not any(sample.responses for sample in reproduction.samples.values()):
        notes = [note for each in (reproduction.best, *reproduction.samples.values()) for note in each.notes]
        raise TooFewPostsError(" ".join(notes))
    return reproduction


def _repeat_tables(
    app: Application,
    posts: Mapping[Author | None, list[Post]],
    context: Context,
    most: int,
    pages: bool,
    report: Report,
) -> Reproduction:
    experiments = built_in_experiments("sun_chan")
    baseline = experiments.baseline(app.plugins.recipe(experiments.recipe, "author"))
    rows = {f"{table.title}: {row.label}": row.recipe(baseline) for table in experiments.tables for row in table.rows}
    variants = {BASELINE: baseline, experiments.recipe: app.plugins.recipe(experiments.recipe, "author")} | rows
    fitters = prepared(variants, app.plugins, context)
    fitters = {name: each for name, each in fitters.items() if pages or "pages" not in each.needs()}

    def timelines() -> Iterator[Timeline]:
        for done, (author, own) in enumerate(posts.items()):
            report(f"Judging {author}", done, len(posts))
            yield Timeline(str(author), own)

    try:
        evaluation = evaluate_counts(app, timelines(), fitters, most, timed=False)
    except TooFewPostsError as error:
        return Reproduction({}, Evaluation(notes=[f"The tables are not measured. {error}"]), {})
    results = {variant.name: variant for variant in evaluation.variants}
    tables = {
        table.title: [
            _repeated(row, results.get(f"{table.title}: {row.label}"), is_baseline=row.recipe(baseline) == baseline)
            for row in table.rows
        ]
        for table in experiments.tables
    }
    evaluation.notes.append(
        "Not measured: trends, local time" + ("." if pages else ", and linked pages (see --pages).")
    )
    return Reproduction(tables, replace(evaluation, variants=evaluation.variants[:2]), {})


def _repeated(row: Row, result: CountsResult | None, *, is_baseline: bool) -> RepeatedRow:
    if result is None:
        return RepeatedRow(row.label, row.paper, row.starred)
    by_author = {each.author: each.pearson for each in result.authors}
    change = None if is_baseline else result.change
    return RepeatedRow(row.label, row.paper, row.starred, result.pearson, change, by_author)


def _repeat_figures(app: Application, name: str, posts: Sequence[Post]) -> Evaluation:
    experiments = built_in_experiments("artzi")
    baseline = experiments.baseline(app.plugins.recipe(experiments.recipe, "network"))
    variants = {row.label: row.recipe(baseline) for table in experiments.tables for row in table.rows}
    try:
        return evaluate_responses(app, posts, prepared(variants, app.plugins, OfflineContext()), {})
    except TooFewPostsError as error:
        return Evaluation(notes=[f"Responses in {name} are not measured. {error}"])


def _native_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.jsonl"))


def _read(files: Sequence[Path], report: Report) -> dict[Author | None, list[Post]]:
    """By author. As in an import, a post that is there twice counts once, and counts with no date were read now."""
    by_author: defaultdict[Author | None, dict[str, Post]] = defaultdict(dict)
    today = now()
    for done, path in enumerate(files):
        report(f"Reading {path.name}", done, len(files))
        for post in read_files([(path.name, path)], ReadOptions()):
            if isinstance(post, Post):
                by_author[post.author][post_key(post)] = replace(post, counted_at=post.counted_at or today)
    return {author: list(posts.values()) for author, posts in by_author.items()}
