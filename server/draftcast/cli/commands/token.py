import click

from draftcast.cli.group import ADMINS
from draftcast.cli.shell import ROW_NUMBER, application, json_option, print_json, print_table, say

audience = ADMINS


@click.group()
def command() -> None:
    """Make, list and revoke API tokens."""


@command.command()
@click.option("--author", help="It reaches this one author.")
@click.option("--admin", is_flag=True, help="It reaches everything.")
@click.option("--label", default="", help="What it is for, as shown in the list.")
def create(author: str | None, admin: bool, label: str) -> None:
    """Print a new token. It cannot be shown again."""
    if admin == (author is not None):
        raise click.UsageError("Give either --author or --admin.")
    from draftcast.services.accounts.naming import author_to_grant
    from draftcast.services.people.tokens import create_token

    app = application()
    author_id = None if author is None else author_to_grant(app, author).id
    click.echo(create_token(app, label, author_id=author_id, admin=admin))


@command.command("list")
@json_option
def list_tokens(as_json: bool) -> None:
    """List every token, those of paired browsers included."""
    from draftcast.services.people.access import OWNER
    from draftcast.services.people.tokens import visible_tokens

    tokens = visible_tokens(application(), OWNER)
    if as_json:
        return print_json(tokens)
    rows = ((it.id, it.person or it.author or "(admin)", it.label, it.created_at, it.made_by or "") for it in tokens)
    return print_table(("Number", "Rights of", "Label", "Made", "Made by"), rows)


@command.command()
@click.argument("number", type=ROW_NUMBER)
def revoke(number: int) -> None:
    """Revoke a token by its number in the list."""
    from draftcast.services.people.access import OWNER
    from draftcast.services.people.tokens import revoke_token

    revoke_token(application(), OWNER, number)
    say(f"Token {number} is revoked.")
