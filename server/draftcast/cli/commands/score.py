import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import IO, TYPE_CHECKING

import click

from draftcast.cli.shell import application, json_option, progress
from draftcast.errors import DraftcastError, InvalidInputError

if TYPE_CHECKING:
    from draftcast.modelling.scoring import Score
    from draftcast.posts import Draft
    from draftcast.services.application import Application

DRAFTS_AT_ONCE = 2000


@click.command()
@click.argument("text", required=False)
@click.option("--author", help="Whose draft it is. Without one, the pooled model scores it.")
@click.option("--batch", type=click.File("rb"), help="Drafts as JSON Lines; - for standard input.")
@json_option
def command(text: str | None, author: str | None, batch: IO[bytes] | None, as_json: bool) -> None:
    """Score a draft, or a file of them."""
    if (text is None) == (batch is None):
        raise click.UsageError("Give a draft's text, or --batch FILE.")
    from draftcast.services.drafts import read_draft
    from draftcast.services.scoring import Scorers

    app = application()
    drafts = list(_read_batch(app, batch, author)) if batch else [read_draft(app, {"text": text, "author": author})]
    scorers, scores = Scorers(app), []
    with progress() as report:
        app.prepare(report)
        for start in range(0, len(drafts), DRAFTS_AT_ONCE):
            report("Scoring", start, len(drafts))
            scores += scorers.score(drafts[start : start + DRAFTS_AT_ONCE])
    for score in scores:
        click.echo(json.dumps(asdict(score)) if batch or as_json else _in_words(score))


def _read_batch(app: "Application", file: IO[bytes], author: str | None) -> Iterator["Draft"]:
    from draftcast.history.files.json_values import json_values, open_json
    from draftcast.services.drafts import read_draft

    with open_json(file) as text:
        for line, record in json_values(text):
            if isinstance(record, dict) and not record.get("author"):
                record["author"] = author
            try:
                yield read_draft(app, record)
            except DraftcastError as error:
                raise InvalidInputError(f"Line {line}: {error}") from None


def _in_words(score: "Score") -> str:
    whose = "your recent posts" if score.basis == "personal" or score.forecast else "an author's usual posts"
    lines = [f"Likely to beat {score.score:.0f}% of {whose} on {score.goal} ({score.basis} model)."]
    lines += [
        f"  {name}: about {it.typical:,.0f} ({it.low:,.0f} to {it.high:,.0f})" for name, it in score.forecast.items()
    ]
    if score.response_chance is not None:
        lines.append(f"  chance of a reply or repost: {min(score.response_chance, 0.99):.0%}")
    return "\n".join([*(lines if score.scorable else []), *(note.message for note in score.notes)])
