from apiflask import APIBlueprint, EmptySchema
from pydantic import BaseModel, Field

from draftcast.errors import InvalidInputError
from draftcast.services.accounts.naming import author_to_grant
from draftcast.services.people import pairing, tokens
from draftcast.store.credentials import Token
from draftcast.web.guards import admin_only, application, caller, guessing, public, unauthorised
from draftcast.web.schemas import Body, Line, many

blueprint = APIBlueprint("tokens", __name__)


class Pairing(Body):
    code: Line
    label: Line = Field(default="", description="Names the browser in the list of tokens.")


class Paired(BaseModel):
    token: str
    name: str


class PairingCode(BaseModel):
    code: str
    expires_in: int = Field(description="Seconds")


class TokenWanted(Body):
    author: Line | None = None
    admin: bool = False
    label: Line = ""


class NewToken(BaseModel):
    token: str


@blueprint.post("/pairing-codes")
@blueprint.output(PairingCode, status_code=201)
def create_pairing_code() -> PairingCode:
    """A one-time code for the extension.

    Needs a session.
    """
    code = pairing.create_pairing_code(application(), caller().require_session())
    return PairingCode(code=code, expires_in=int(pairing.PAIRING_LIFE.total_seconds()))


@blueprint.post("/pair")
@public
@blueprint.input(Pairing)
@blueprint.output(Paired)
def pair(json_data: Pairing) -> Paired:
    """Trade a one-time code for a token with its person's rights."""
    with guessing():
        paired = pairing.pair(application(), json_data.code, json_data.label)
        if paired is None:
            raise unauthorised("That code is wrong, used or expired. Get a new one from the dashboard.")
    return Paired(token=paired[0], name=paired[1])


@blueprint.post("/unpair")
@blueprint.output(EmptySchema, status_code=204)
def unpair() -> None:
    """Revoke the token that this request is made with."""
    tokens.revoke_token(application(), caller(), caller().credential_id or 0)


@blueprint.get("/tokens")
@blueprint.output(many(Token))
def list_tokens() -> list[Token]:
    """The caller's tokens; for an admin, everyone's."""
    return tokens.visible_tokens(application(), caller())


@blueprint.post("/tokens")
@admin_only
@blueprint.input(TokenWanted)
@blueprint.output(NewToken, status_code=201)
def create_token(json_data: TokenWanted) -> NewToken:
    """Make a token for one author, or an admin's token. It is shown only now.

    It is revoked when the admin who made it is removed, or is no longer an admin.
    """
    if json_data.admin == (json_data.author is not None):
        raise InvalidInputError("Give either `author` or `admin`.")
    author_id = None if json_data.author is None else author_to_grant(application(), json_data.author).id
    owner = {"author_id": author_id, "admin": json_data.admin, "made_by": caller().answers_to}
    return NewToken(token=tokens.create_token(application(), json_data.label, **owner))


@blueprint.delete("/tokens/<int:token_id>")
@blueprint.output(EmptySchema, status_code=204)
def revoke_token(token_id: int) -> None:
    """Revoke a token, at once."""
    tokens.revoke_token(application(), caller(), token_id)
