import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace
from typing import IO, TYPE_CHECKING

import click

from draftcast.cli.shell import application, json_option, print_json, progress
from draftcast.errors import DraftcastError, InvalidInputError

if TYPE_CHECKING:
    from draftcast.posts import Draft
    from draftcast.services.application import Application

DRAFTS_AT_ONCE = 2000


@click.command()
@click.argument("text", required=False)
@click.option("--author", help="Whose draft it is. Without one, the general model scores it.")
@click.option("--media/--no-media", default=None, help="Whether it has an image or video.")
@click.option("--reply", is_flag=True, default=None, help="It is a reply.")
@click.option("--at", metavar="TIME", help="When it will go out, on the account's clock: 09:00, or 2031-05-04T09:00.")
@click.option("--batch", type=click.File("rb"), help="Drafts as JSON Lines; - for standard input. Gives scores alone.")
@json_option
def command(
    text: str | None,
    author: str | None,
    media: bool | None,
    reply: bool | None,
    at: str | None,
    batch: IO[bytes] | None,
    as_json: bool,
) -> None:
    """Score a draft and advise on it, or score a file of them."""
    if (text is None) == (batch is None):
        raise click.UsageError("Give a draft's text, or --batch FILE.")
    given = {"author": author, "has_media": media, "is_reply": reply}
    if batch:
        _score_batch(application(), batch, given, at)
    else:
        _advise(application(), given | {"text": text}, at, as_json)


def _advise(app: "Application", record: Mapping[str, object], at: str | None, as_json: bool) -> None:
    from draftcast.cli.advice import in_words
    from draftcast.services.writing.advising import Advisers, advice_record
    from draftcast.services.writing.scoring import Scorers

    draft = _read(app, record, at)
    with progress() as report:
        app.prepare(report)
    advice = Advisers(Scorers(app)).advise(draft)
    if as_json:
        print_json(advice_record(advice))
    else:
        click.echo(in_words(advice, draft))


def _score_batch(app: "Application", file: IO[bytes], defaults: Mapping[str, object], at: str | None) -> None:
    from draftcast.services.writing.scoring import Scorers

    drafts, scorers, scores = list(_read_batch(app, file, defaults, at)), Scorers(app), []
    with progress() as report:
        app.prepare(report)
        for start in range(0, len(drafts), DRAFTS_AT_ONCE):
            report("Scoring", start, len(drafts))
            scores += scorers.score(drafts[start : start + DRAFTS_AT_ONCE])
    for score in scores:
        click.echo(json.dumps(asdict(score)))


def _read_batch(
    app: "Application", file: IO[bytes], defaults: Mapping[str, object], at: str | None
) -> Iterator["Draft"]:
    from draftcast.history.files.json_values import json_values, open_json

    with open_json(file) as text:
        for line, record in json_values(text):
            if isinstance(record, dict):
                record |= {name: value for name, value in defaults.items() if record.get(name) in (None, "")}
            try:
                yield _read(app, record, at)
            except DraftcastError as error:
                raise InvalidInputError(f"Line {line}: {error}") from None


def _read(app: "Application", record: object, at: str | None) -> "Draft":
    """`at` is for a draft that gives no time of its own."""
    from draftcast.services.writing.drafts import planned_time, read_draft

    draft = read_draft(app, record)
    if at and isinstance(record, dict) and not record.get("created_at"):
        return replace(draft, created_at=planned_time(app, draft.author, at) or draft.created_at)
    return draft
