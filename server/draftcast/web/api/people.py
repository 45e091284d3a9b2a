from apiflask import APIBlueprint, EmptySchema
from flask import request
from pydantic import BaseModel, Field

from draftcast.services.people import roster
from draftcast.services.people.roster import ListedPerson, numbered_person
from draftcast.services.people.sessions import sign_in_link
from draftcast.web.guards import admin_only, application, caller
from draftcast.web.schemas import Body, Line, many

blueprint = APIBlueprint("people", __name__)


class Role(Body):
    admin: bool


class Invitation(Body):
    name: Line
    admin: bool = False
    authors: list[Line] = Field(default=[], max_length=1000)


class SignInLink(BaseModel):
    id: int = Field(description="The person's")
    link: str


@blueprint.get("/people")
@admin_only
@blueprint.output(many(ListedPerson))
def list_people() -> list[ListedPerson]:
    """Everyone, with the accounts granted to them."""
    return roster.listed_people(application())


@blueprint.post("/people")
@admin_only
@blueprint.input(Invitation)
@blueprint.output(SignInLink, status_code=201)
def invite(json_data: Invitation) -> SignInLink:
    """Invite someone. Send them the link, which works once."""
    return _link(roster.add_person(application(), json_data.name, admin=json_data.admin, authors=json_data.authors).id)


@blueprint.post("/people/<int:person_id>/link")
@admin_only
@blueprint.output(SignInLink, status_code=201)
def new_link(person_id: int) -> SignInLink:
    """A new sign-in link, for someone who has no password or has forgotten it."""
    return _link(numbered_person(application(), person_id).id)


@blueprint.patch("/people/<int:person_id>")
@admin_only
@blueprint.input(Role)
@blueprint.output(EmptySchema, status_code=204)
def set_role(person_id: int, json_data: Role) -> None:
    """Make someone an admin, or no longer one."""
    roster.set_admin(application(), numbered_person(application(), person_id), json_data.admin)


@blueprint.delete("/people/<int:person_id>")
@admin_only
@blueprint.output(EmptySchema, status_code=204)
def remove(person_id: int) -> None:
    """Remove someone, with their sessions and tokens."""
    roster.remove_person(application(), numbered_person(application(), person_id))


@blueprint.route("/people/<int:person_id>/grants/<author>", methods=["PUT", "DELETE"])
@admin_only
@blueprint.output(EmptySchema, status_code=204)
def set_grant(person_id: int, author: str) -> str:
    """Grant someone an account (PUT), or take it from them (DELETE)."""
    person = numbered_person(application(), person_id)
    roster.set_grant(application(), person, author, granted=request.method == "PUT")
    return ""


def _link(person_id: int) -> SignInLink:
    link = sign_in_link(application(), person_id, request.host_url, made_by=caller().answers_to)
    return SignInLink(id=person_id, link=link)
