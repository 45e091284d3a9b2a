from collections.abc import Mapping
from typing import TYPE_CHECKING

import click

from draftcast.cli.shell import application, progress, say
from draftcast.errors import DraftcastError, TooFewPostsError, for_a_terminal

if TYPE_CHECKING:
    from draftcast.modelling.training.recipes import Scope
    from draftcast.services.application import Application
    from draftcast.store.authors import StoredAuthor

NETWORK = "the response model"


@click.command()
@click.argument("names", nargs=-1, metavar="[AUTHOR]...")
@click.option("--all", "everyone", is_flag=True, help="Every author, then the response model.")
@click.option("--stale", is_flag=True, help="Only the models that a new training would change.")
@click.option("--network", is_flag=True, help="The response model, across every author.")
@click.option("--recipe", metavar="NAME_OR_FILE", help="Remembered from now on, and used even if it does worse.")
@click.option("--queue", is_flag=True, help="Leave the work to the server, and print each job's number.")
def command(
    names: tuple[str, ...], everyone: bool, stale: bool, network: bool, recipe: str | None, queue: bool
) -> None:
    """Train models from the stored posts."""
    if sum(map(bool, (names, everyone, stale, network))) != 1:
        raise click.UsageError("Name the authors to train, or give one of --all, --stale and --network.")
    from draftcast.services.accounts.naming import named_author
    from draftcast.services.models.recipes import recipe_choices

    app, in_bulk = application(), everyone or stale
    scope: Scope | None = None if in_bulk else "network" if network else "author"
    recipes = recipe_choices(app.plugins, recipe, scope) if recipe else {}
    named: list[StoredAuthor | None] = [None] if network else list(dict.fromkeys(named_author(app, it) for it in names))
    if queue:
        _enqueue(app, named, recipes, only_stale=stale)
    else:
        _train(app, named or _in_bulk(app, only_stale=stale), recipes, skip_too_few=in_bulk)


def _in_bulk(app: "Application", only_stale: bool) -> list["StoredAuthor | None"]:
    from draftcast.services.models.staleness import trainable
    from draftcast.store.authors import list_authors

    if not only_stale:
        with app.database.read() as connection:
            return [*list_authors(connection), None]
    with progress() as report:
        app.prepare(report)
    due = [each.author for each in trainable(app) if each.stale]
    if not due:
        say("No model is stale.")
    return due


def _train(
    app: "Application", authors: list["StoredAuthor | None"], recipes: Mapping["Scope", str], skip_too_few: bool
) -> None:
    """One failure does not stop the others."""
    from draftcast.services.models.training import Training, outcome

    failures = []
    lacked: dict[str, str] = {}
    for author in authors:
        name = str(author or NETWORK)
        try:
            with progress(name) as report:
                training = Training(app, recipes.get("author" if author else "network"), report)
                version = training.personal(author.id) if author else training.response()
        except DraftcastError as error:
            if skip_too_few and isinstance(error, TooFewPostsError):
                click.echo(f"Skipped {name}. {error}")
            else:
                failures.append(f"Could not train {name}. {for_a_terminal(error)}")
        else:
            click.echo(f"Trained {name}. {outcome(version)}")
            lacked |= training.lacked
    for family, why in lacked.items():
        say(f"Trained without '{family}'. {why}")
    if failures:
        raise click.ClickException("\n".join(failures))


def _enqueue(
    app: "Application", named: list["StoredAuthor | None"], recipes: Mapping["Scope", str], only_stale: bool
) -> None:
    from draftcast.services.queue.managing import queue_status
    from draftcast.services.queue.training import enqueue_many, enqueue_training

    queued = [enqueue_training(app, each, recipe=recipes.get("author" if each else "network")) for each in named]
    queued = queued or enqueue_many(app, only_stale=only_stale, recipes=recipes)
    for job_id in queued:
        click.echo(job_id)
    status = queue_status(app)
    say(f"Jobs queued: {len(queued):,}. `draftcast jobs list` shows them.")
    if status.redis_problem:
        say(f"Redis cannot be reached, so they wait until it is back. {status.redis_problem}")
    elif queued and not any(process.role == "worker" for process in status.processes):
        say("No worker is running. They start when `draftcast serve` or `draftcast worker` does.")
