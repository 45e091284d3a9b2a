from apiflask import APIBlueprint, EmptySchema
from flask import Response
from pydantic import BaseModel, Field

from draftcast.services.accounts.overviews import Overview, overviews
from draftcast.services.people import sessions
from draftcast.services.people.roster import numbered_person
from draftcast.web.guards import SESSION_COOKIE, application, caller, guessing, public, unauthorised
from draftcast.web.schemas import Body, Line
from draftcast.web.signing_in import refuse_other_sites, with_session

blueprint = APIBlueprint("sessions", __name__)


class Me(BaseModel):
    name: str
    admin: bool
    has_password: bool
    must_give_password: bool = Field(description="Whether changing the password needs the current one.")
    authors: list[Overview]


class NewPassword(Body):
    password: str = Field(max_length=300)
    current_password: str = Field(default="", max_length=300)


class SignIn(Body):
    password: str = Field(max_length=300)
    name: Line


@blueprint.get("/me")
@blueprint.output(Me)
def me() -> Me:
    """Who the caller is, and the accounts that they reach."""
    app, access = application(), caller()
    has_password = access.person_id is not None and bool(numbered_person(app, access.person_id).password_hash)
    return Me(
        name=access.name,
        admin=access.admin,
        has_password=has_password,
        must_give_password=bool(sessions.password_to_give(app, access)),
        authors=overviews(app, access),
    )


@blueprint.post("/session")
@public
@blueprint.input(SignIn)
@blueprint.output(EmptySchema, status_code=204)
def sign_in(json_data: SignIn) -> object:
    """Sign in with a password, and get the session's cookie."""
    refuse_other_sites()
    with guessing():
        secret = sessions.sign_in_by_password(application(), json_data.name, json_data.password)
        if secret is None:
            raise unauthorised("That name and password do not match. An admin can send you a new sign-in link.")
    return with_session(Response(status=204), secret)


@blueprint.delete("/session")
@blueprint.output(EmptySchema, status_code=204)
def sign_out() -> Response:
    """Sign out."""
    sessions.sign_out(application(), caller())
    response = Response(status=204)
    response.delete_cookie(SESSION_COOKIE)
    return response


@blueprint.put("/me/password")
@blueprint.input(NewPassword)
@blueprint.output(EmptySchema, status_code=204)
def set_password(json_data: NewPassword) -> None:
    """Set the password to sign in again with.

    Needs a session: a token could otherwise outlive its revocation. Changing a password needs the current one,
    except once in the hour after signing in by a link.
    """
    with guessing():
        sessions.set_password(application(), caller(), json_data.password, json_data.current_password)
