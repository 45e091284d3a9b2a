"""Compares recipes, families and learners on the stored posts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from draftcast.errors import InvalidInputError, TooFewPostsError
from draftcast.modelling.evaluation.bench import Bench
from draftcast.modelling.evaluation.counts import judge_author, summarise
from draftcast.modelling.evaluation.readings import across_authors, readings_of
from draftcast.modelling.evaluation.responses import judge_responses
from draftcast.modelling.evaluation.results import Evaluation
from draftcast.modelling.evaluation.splits import Timeline, split_network, split_timeline
from draftcast.modelling.evaluation.variants import prepared, vary
from draftcast.modelling.hosting.registry import OWN_DISTRIBUTION
from draftcast.modelling.training.predictor import RecipeFitter
from draftcast.modelling.training.recipes import Recipe, Scope
from draftcast.posts import Post
from draftcast.services.accounts.naming import named_author
from draftcast.services.application import Application, Report, silently
from draftcast.services.models.recipes import DEFAULT, recipe_choices, recipe_of
from draftcast.services.posts.linked_pages import fetch_needs
from draftcast.store.authors import StoredAuthor, list_authors
from draftcast.store.posts import author_posts, everyones_posts
from draftcast.testing import ConformanceError, conformance_checks

TELLING_CHECKS = ("no-leak", "deterministic", "alone-or-in-batch", "saves-and-loads")


@dataclass(frozen=True)
class Comparison:
    recipes: Sequence[str] = ()  # names or files, the baseline first
    added: Sequence[str] = ()  # families or learners, each tried on the baseline
    removed: Sequence[str] = ()
    network: bool = False

    @property
    def changes(self) -> tuple[str, ...]:
        return (*self.added, *self.removed)


def evaluate(
    app: Application, comparison: Comparison, names: Sequence[str], most: int, report: Report = silently
) -> Evaluation:
    """On the named authors, else on every real one. `most` limits each author's posts, for their own models."""
    scope = _scope(app, comparison)
    fitters = prepared(_variants(app, comparison, scope), app.plugins, app.training_context(report=report))
    chosen = list(dict.fromkeys(named_author(app, name) for name in names)) or _everyone(app)
    if scope == "author":
        evaluation = evaluate_counts(
            app, _timelines(app, chosen, report), fitters, most, comparison.changes, timed=True
        )
    else:
        evaluation = _evaluate_network(app, chosen, fitters, comparison.changes)
    if len(comparison.changes) > 1:
        evaluation.notes.append("Each row that says with or without differs from the first row in that one thing.")
    report("Checking the plugins", 0, 0)
    evaluation.notes += _failed_checks(app, comparison.changes)
    return evaluation


def _evaluate_network(
    app: Application, chosen: Sequence[StoredAuthor], fitters: Mapping[str, RecipeFitter], changes: Sequence[str]
) -> Evaluation:
    if all(author.made_up for author in chosen):
        raise InvalidInputError("The response model never learns from made-up posts. Import real ones.")
    wanted = {author.author for author in chosen}
    with app.database.read() as connection:
        posts = [post for post in everyones_posts(connection) if post.author in wanted]
    zones = {str(author): author.time_zone for author in chosen if author.time_zone != "UTC"}
    return evaluate_responses(app, posts, fitters, zones, changes)


def evaluate_counts(
    app: Application,
    timelines: Iterable[Timeline],
    fitters: Mapping[str, RecipeFitter],
    most: int,
    changes: Sequence[str] = (),
    *,
    timed: bool,
) -> Evaluation:
    pooled = app.prepare() if any(each.recipe.pooled_prior for each in fitters.values()) else None
    evaluation, judged = Evaluation(notes=_missing(fitters)), []
    for timeline in timelines:
        _fetch(app, fitters, timeline.posts)
        try:
            bench = Bench(split_timeline(timeline, next(iter(fitters.values())).recipe, most), pooled)
            drafts = [post.draft for post in bench.split.earlier]
            own = {name: fitter.for_author(drafts) for name, fitter in fitters.items()}
            judged.append(judge_author(timeline, bench, own, timed=timed))
            evaluation.readings += readings_of(map(bench.trial, own.values()), changes, bench.split.actual)
        except TooFewPostsError as error:
            evaluation.skipped[timeline.author] = str(error)
    if not judged:
        raise TooFewPostsError(f"No author has enough posts. {next(iter(evaluation.skipped.values()), '')}".strip())
    evaluation.variants, evaluation.readings = summarise(judged), across_authors(evaluation.readings)
    if any(author.made_up for author in evaluation.variants[0].authors):
        evaluation.notes.append("Made-up posts are among these, so the figures say nothing of real audiences.")
    elif pooled and not all(each.recipe.pooled_prior for each in fitters.values()):
        evaluation.notes.append(
            "Only some of these recipes build on the general model. That flatters them if these authors are among the "
            "public timelines that it was fitted on; for anyone else the comparison is fair."
        )
    return evaluation


def evaluate_responses(
    app: Application,
    posts: Sequence[Post],
    fitters: Mapping[str, RecipeFitter],
    zones: Mapping[str, str],
    changes: Sequence[str] = (),
) -> Evaluation:
    """With no changes to judge, the baseline's families are removed one by one."""
    bench = Bench(split_network(posts, next(iter(fitters.values())).recipe, zones))
    _fetch(app, fitters, posts)
    notes = _missing(fitters) + ([] if zones else ["Local time is not measured: every author's zone is UTC."])
    responses = judge_responses(bench, fitters, removal=not changes)
    readings = readings_of(map(bench.trial, fitters.values()), changes, bench.split.actual)
    return Evaluation(responses=responses, readings=readings, notes=notes)


def _scope(app: Application, comparison: Comparison) -> Scope:
    """A recipe or a learner that only the response model can use says so by itself."""
    if files := [name for name in comparison.changes if name.endswith(".toml")]:
        raise InvalidInputError(f"--with and --without take a plugin's name. For a recipe, write --recipe {files[0]}.")
    components = [app.plugins.find(name).component for name in comparison.changes]
    by_learner = any(getattr(component, "task", None) == "chance" for component in components)
    by_recipe = any("author" not in recipe_choices(app.plugins, name) for name in comparison.recipes)
    return "network" if comparison.network or by_learner or by_recipe else "author"


def _variants(app: Application, comparison: Comparison, scope: Scope) -> dict[str, Recipe]:
    names = list(dict.fromkeys(comparison.recipes)) or [DEFAULT]
    baseline, *others = (
        recipe_of(app.plugins, recipe_choices(app.plugins, name, scope)[scope], scope) for name in names
    )
    variants = vary(baseline, app.plugins, comparison.added, comparison.removed)
    for name, recipe in zip(names[1:], others, strict=True):
        variants[f"{recipe.name} ({name})" if recipe.name in variants else recipe.name] = recipe
    return variants


def _everyone(app: Application) -> list[StoredAuthor]:
    """Made-up authors count only where there are no others."""
    with app.database.read() as connection:
        stored = list_authors(connection)
    if not stored:
        raise TooFewPostsError(
            "There are no posts to judge on. Add some with `draftcast import` or `draftcast connect`."
        )
    return [author for author in stored if not author.made_up] or stored


def _timelines(app: Application, authors: Sequence[StoredAuthor], report: Report) -> Iterator[Timeline]:
    for done, author in enumerate(authors):
        report(f"Judging {author}", done, len(authors))
        with app.database.read() as connection:
            posts = author_posts(connection, author)
        yield Timeline(str(author), posts, author.goal, author.time_zone, author.made_up)


def _fetch(app: Application, fitters: Mapping[str, RecipeFitter], posts: Sequence[Post]) -> None:
    needs = {need for fitter in fitters.values() for need in fitter.needs()}
    fetch_needs(app, needs, posts, next(iter(fitters.values())).context.report)


def _failed_checks(app: Application, names: Sequence[str]) -> Iterator[str]:
    """A leak or unsaved state would make a third party's verdict mean something else."""

    for installed in map(app.plugins.find, names):
        if installed.distribution == OWN_DISTRIBUTION or installed.component is None:
            continue
        try:
            for check in conformance_checks(installed.component):
                if check.name in TELLING_CHECKS:
                    check()
        except ConformanceError:
            yield (
                f"'{installed.name}' fails the check {check.name}, so do not trust its verdict. "
                f"Run `draftcast plugins check {installed.name}`."
            )


def _missing(fitters: Mapping[str, RecipeFitter]) -> list[str]:
    missing = {name: why for fitter in fitters.values() for name, why in fitter.missing.items()}
    return [f"Every variant went without '{name}'. {why}" for name, why in missing.items()]
