from pathlib import Path

import click

from draftcast.cli.shell import application, json_option, print_json, print_table, say

GOALS = ("reposts", "replies", "likes", "views", "clicks", "engagement", "automatic")


@click.group()
def command() -> None:
    """List accounts, set their goals, and export or delete them."""


@command.command("list")
@json_option
def list_authors(as_json: bool) -> None:
    """List every account."""
    from draftcast.services.accounts.overviews import overviews
    from draftcast.services.people.access import OWNER

    everyone = overviews(application(), OWNER)
    if as_json:
        return print_json(everyone)
    rows = ((it.author, it.posts, it.goal, it.time_zone, it.trained_at or "not yet") for it in everyone)
    return print_table(("Author", "Posts", "Goal", "Time zone", "Trained"), rows)


@command.command("set")
@click.argument("author")
@click.option("--goal", type=click.Choice(GOALS, case_sensitive=False))
@click.option("--time-zone", help="Such as Europe/Lisbon.")
def set_choices(author: str, goal: str | None, time_zone: str | None) -> None:
    """Choose an account's goal or time zone."""
    if not (goal or time_zone):
        raise click.UsageError("Give --goal, --time-zone or both.")
    from draftcast.services.accounts.choices import choose
    from draftcast.services.accounts.naming import named_author

    app = application()
    choices = {"goal": None if goal == "automatic" else goal} if goal else {}
    _say_saved(choose(app, named_author(app, author), **choices, **({"time_zone": time_zone} if time_zone else {})))


@command.command("leave-out")
@click.argument("author")
@click.argument("ids", nargs=-1, required=True)
@click.option("--undo", is_flag=True, help="Take the posts back into training.")
def leave_posts_out(author: str, ids: tuple[str, ...], undo: bool) -> None:
    """Leave posts, such as paid ones, out of training."""
    from draftcast.services.accounts.choices import leave_out
    from draftcast.services.accounts.naming import named_author

    app = application()
    _say_saved(leave_out(app, named_author(app, author), list(ids), not undo))


def _say_saved(job_id: int | None) -> None:
    say(f"Saved. Job {job_id} retrains the model; without a server, run `draftcast train`." if job_id else "Saved.")


@command.command()
@click.argument("author")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def export(author: str, file: Path) -> None:
    """Write everything stored about an account to a new ZIP file."""
    from draftcast.services.accounts.naming import named_author
    from draftcast.services.accounts.personal_data import write_everything
    from draftcast.store.private_files import private_opener

    app = application()
    stored = named_author(app, author)
    with open(file, "xb", opener=private_opener) as target:
        write_everything(app, stored, target)
    say(f"Wrote {file}.")


@command.command()
@click.argument("author")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def delete(author: str, yes: bool) -> None:
    """Delete everything about an account: posts, models, tokens and jobs."""
    from draftcast.services.accounts.naming import named_author
    from draftcast.services.accounts.personal_data import delete_account
    from draftcast.services.people.access import OWNER

    app = application()
    stored = named_author(app, author)
    if yes or click.confirm(f"Delete everything about {stored}? This cannot be undone.", abort=True, err=True):
        delete_account(app, stored, OWNER)
    say(f"{stored} is deleted.")
