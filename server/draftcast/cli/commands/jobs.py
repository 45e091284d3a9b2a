from typing import TYPE_CHECKING

import click

from draftcast.cli.group import ADMINS
from draftcast.cli.shell import ROW_NUMBER, application, json_option, print_json, print_table, say

if TYPE_CHECKING:
    from draftcast.store.jobs import Job, State

audience = ADMINS


@click.group()
def command() -> None:
    """Watch the queue and its workers; retry and cancel."""


@command.command("list")
@click.option("--state", type=click.Choice(["queued", "running", "done", "failed"]))
@click.option("--limit", type=ROW_NUMBER, default=30, show_default=True)
@json_option
def list_jobs(state: "State | None", limit: int, as_json: bool) -> None:
    """List jobs: the running first, then the newest."""
    from draftcast.services.people.access import OWNER
    from draftcast.services.queue.managing import visible_jobs

    jobs = visible_jobs(application(), OWNER, state, limit)
    if as_json:
        return print_json(jobs)
    rows = ((job.id, job.kind, job.author, _state(job), job.created_at, _detail(job)) for job in jobs)
    return print_table(("Number", "Kind", "Author", "State", "Asked", "Detail"), rows)


def _state(job: "Job") -> str:
    return "cancelled" if job.error == "cancelled" else job.state


def _detail(job: "Job") -> str | None:
    if job.state == "running" and job.progress:
        activity, done, total = (job.progress[name] for name in ("activity", "done", "total"))
        return f"{activity}: {done:,} of {total:,}" if total else str(activity)
    return job.message or (job.result or {}).get("summary")


@command.command()
@json_option
def status(as_json: bool) -> None:
    """Count the jobs, and list the workers and schedulers that are alive."""
    from draftcast.services.queue.managing import queue_status

    queue = queue_status(application())
    if as_json:
        return print_json(queue)
    click.echo("Jobs: " + ", ".join(f"{count:,} {state}" for state, count in queue.jobs.items()))
    if queue.runner == "rq":
        click.echo(f"Redis: {queue.redis_problem or 'reachable'}")
    return print_table(("Role", "Process", "Last heard"), ((it.role, it.name, it.seen_at) for it in queue.processes))


@command.command()
@click.argument("number", type=ROW_NUMBER)
def retry(number: int) -> None:
    """Do a failed job's work again, and print the new job's number."""
    from draftcast.services.people.access import OWNER
    from draftcast.services.queue.managing import retry_job

    click.echo(retry_job(application(), OWNER, number))


@command.command()
@click.argument("number", type=ROW_NUMBER)
def cancel(number: int) -> None:
    """Cancel a queued or running job."""
    from draftcast.services.people.access import OWNER
    from draftcast.services.queue.managing import cancel_job

    cancel_job(application(), OWNER, number)
    say(f"Job {number} is cancelled.")
