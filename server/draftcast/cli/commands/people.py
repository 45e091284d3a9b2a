import click

from draftcast.cli.group import ADMINS
from draftcast.cli.shell import application, json_option, print_json, print_table, say

address_option = click.option(
    "--address",
    default="http://127.0.0.1:8765",
    show_default=True,
    help="The server's, unless DRAFTCAST_PUBLIC_URL is set.",
)

audience = ADMINS


@click.group()
def command() -> None:
    """Invite people, and grant them accounts."""


@command.command("list")
@json_option
def list_people(as_json: bool) -> None:
    """List everyone, with their accounts."""
    from draftcast.services.people.roster import listed_people

    everyone = listed_people(application())
    if as_json:
        return print_json(everyone)
    rows = ((each.name, "admin" if each.admin else "author", ", ".join(each.authors)) for each in everyone)
    return print_table(("Name", "Role", "Accounts"), rows)


@command.command()
@click.argument("name")
@click.option("--author", "authors", multiple=True, help="An account to grant them. May be repeated.")
@click.option("--admin", is_flag=True, help="They reach every account, and run the server.")
@address_option
def invite(name: str, authors: tuple[str, ...], admin: bool, address: str) -> None:
    """Add someone, and print the one-time link to send them."""
    from draftcast.services.people.roster import add_person
    from draftcast.services.people.sessions import sign_in_link

    app = application()
    person = add_person(app, name, admin=admin, authors=authors)
    _mention_not_imported(person.id)
    click.echo(sign_in_link(app, person.id, address))


@command.command()
@click.argument("name", required=False)
@address_option
def link(name: str | None, address: str) -> None:
    """Print a new sign-in link, by default the first admin's."""
    from draftcast.services.people.roster import named_person
    from draftcast.services.people.sessions import sign_in_link

    app = application()
    click.echo(sign_in_link(app, named_person(app, name).id, address))


@command.command()
@click.argument("name")
@click.argument("author")
@click.option("--revoke", is_flag=True, help="Take the account from them instead.")
def grant(name: str, author: str, revoke: bool) -> None:
    """Let someone reach an account."""
    from draftcast.services.people.roster import named_person, set_grant

    app = application()
    person = named_person(app, name)
    stored = set_grant(app, person, author, granted=not revoke)
    say(f"{stored} is {'no longer' if revoke else 'now'} granted to {person.name}.")
    if not revoke:
        _mention_not_imported(person.id)


def _mention_not_imported(person_id: int) -> None:
    from draftcast.services.people.roster import listed_people

    for name in (name for each in listed_people(application()) if each.id == person_id for name in each.not_imported):
        say(f"{name} has not been imported yet. If it is mistyped, take it back with `people grant --revoke`.")


@command.command()
@click.argument("name")
@click.argument("role", type=click.Choice(["admin", "author"]))
def role(name: str, role: str) -> None:
    """Make someone an admin, or no longer one."""
    from draftcast.services.people.roster import named_person, set_admin

    app = application()
    set_admin(app, named_person(app, name), role == "admin")
    say(f"{name} is now an {role}.")


@command.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove someone, with their sessions and tokens. Their accounts stay."""
    from draftcast.services.people.roster import named_person, remove_person

    app = application()
    remove_person(app, named_person(app, name))
    say(f"{name} is removed.")
