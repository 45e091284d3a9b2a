import click

from draftcast.cli.shell import application, json_option, print_json, progress, say


@click.command()
@click.argument("text")
@click.option("--author", help="Whose draft it is. Without one, the general model ranks the rewrites.")
@click.option("--media/--no-media", default=None, help="Whether it has an image or video.")
@click.option("--reply", is_flag=True, default=None, help="It is a reply.")
@click.option("--candidate", "candidates", multiple=True, metavar="TEXT", help="Judge this, and ask no language model.")
@json_option
def command(
    text: str, author: str | None, media: bool | None, reply: bool | None, candidates: tuple[str, ...], as_json: bool
) -> None:
    """Ask the language model for rewrites of a draft, and rank those that keep its facts."""
    from draftcast.cli.rewrites import in_words
    from draftcast.services.writing.advising import Advisers
    from draftcast.services.writing.checker import download_checker
    from draftcast.services.writing.drafts import read_draft
    from draftcast.services.writing.language_model import LanguageModel
    from draftcast.services.writing.rewriting import Rewriters, ranking_record
    from draftcast.services.writing.scoring import Scorers

    app = application()
    model = None if candidates else LanguageModel.of(app.settings)
    draft = read_draft(app, {"text": text, "author": author, "has_media": media, "is_reply": reply})
    with progress() as report:
        app.prepare(report)
        download_checker(app.settings, report)
    rewriters = Rewriters(Advisers(Scorers(app)))
    if model:
        say(f"Asking {model.model} at {model.server}.")
    ranking = rewriters.rewrite(draft) if model else rewriters.judge(draft, candidates)
    if as_json:
        print_json(ranking_record(ranking))
    else:
        click.echo(in_words(ranking))
