import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict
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
@click.option("--author", help="Whose draft it is. Without one, the pooled model scores it.")
@click.option("--media/--no-media", default=None, help="Whether it has an image or video.")
@click.option("--reply", is_flag=True, default=None, help="It is a reply.")
@click.option("--at", metavar="TIME", help="When it will go out, like 2031-05-04T09:00+02:00. UTC without an offset.")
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
    given = {"author": author, "has_media": media, "is_reply": reply, "created_at": at}
    if batch:
        _score_batch(application(), batch, given)
    else:
        _advise(application(), given | {"text": text}, as_json)


def _advise(app: "Application", record: Mapping[str, object], as_json: bool) -> None:
    from draftcast.cli.advice import in_words
    from draftcast.services.writing.advising import Advisers, advice_record
    from draftcast.services.writing.drafts import read_draft
    from draftcast.services.writing.scoring import Scorers

    draft = read_draft(app, record)
    with progress() as report:
        app.prepare(report)
    advice = Advisers(Scorers(app)).advise(draft)
    if as_json:
        print_json(advice_record(advice))
    else:
        click.echo(in_words(advice, draft))


def _score_batch(app: "Application", file: IO[bytes], defaults: Mapping[str, object]) -> None:
    from draftcast.services.writing.scoring import Scorers

    drafts, scorers, scores = list(_read_batch(app, file, defaults)), Scorers(app), []
    with progress() as report:
        app.prepare(report)
        for start in range(0, len(drafts), DRAFTS_AT_ONCE):
            report("Scoring", start, len(drafts))
            scores += scorers.score(drafts[start : start + DRAFTS_AT_ONCE])
    for score in scores:
        click.echo(json.dumps(asdict(score)))


def _read_batch(app: "Application", file: IO[bytes], defaults: Mapping[str, object]) -> Iterator["Draft"]:
    from draftcast.history.files.json_values import json_values, open_json
    from draftcast.services.writing.drafts import read_draft

    with open_json(file) as text:
        for line, record in json_values(text):
            if isinstance(record, dict):
                record |= {name: value for name, value in defaults.items() if record.get(name) in (None, "")}
            try:
                yield read_draft(app, record)
            except DraftcastError as error:
                raise InvalidInputError(f"Line {line}: {error}") from None
