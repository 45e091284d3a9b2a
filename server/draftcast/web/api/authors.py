import tempfile

from apiflask import APIBlueprint, EmptySchema, FileSchema
from flask import Response, send_file
from pydantic import BaseModel, Field

from draftcast.posts import Goal
from draftcast.services.accounts import choices, personal_data
from draftcast.services.accounts.overviews import Overview, overviews
from draftcast.services.posts.listing import list_posts
from draftcast.store.database import LARGEST_ID
from draftcast.store.post_listing import PostPage, Sort
from draftcast.web.guards import application, caller, granted_author
from draftcast.web.schemas import Body, Line, one

blueprint = APIBlueprint("authors", __name__)


class Choices(Body):
    """Only the fields sent are changed."""

    goal: Goal | None = Field(default=None, description="Null lets training pick one.")
    time_zone: Line = Field(default="UTC", examples=["Europe/Lisbon"])


class LeavingOut(Body):
    keys: list[Line] = Field(min_length=1, max_length=1000, description="The posts' ids, or their keys as listed.")
    left_out: bool = True


class Changed(BaseModel):
    job: int | None = Field(description="The training that will apply the change, if there is a model to change.")


class PostFilter(BaseModel):
    search: Line = Field(default="", description="Words, in any letter case and with or without accents.")
    left_out: bool | None = None
    sort: Sort = "created_at"
    ascending: bool = False
    limit: int = Field(default=50, ge=1, le=500)
    offset: int = Field(default=0, ge=0, le=LARGEST_ID)


@blueprint.get("/authors/<author>")
@blueprint.output(one(Overview))
def get_author(author: str) -> Overview:
    """One account."""
    return overviews(application(), caller(), granted_author(author))[0]


@blueprint.patch("/authors/<author>")
@blueprint.input(Choices)
@blueprint.output(Changed)
def choose(author: str, json_data: Choices) -> Changed:
    """Choose the account's goal or time zone."""
    chosen = json_data.model_dump(exclude_unset=True)
    return Changed(job=choices.choose(application(), granted_author(author), **chosen))


@blueprint.get("/authors/<author>/posts")
@blueprint.input(PostFilter, location="query")
@blueprint.output(one(PostPage))
def posts(author: str, query_data: PostFilter) -> PostPage:
    """The account's own posts, the newest first unless sorted by a count."""
    return list_posts(application(), granted_author(author), **query_data.model_dump())


@blueprint.patch("/authors/<author>/posts")
@blueprint.input(LeavingOut)
@blueprint.output(Changed)
def leave_out(author: str, json_data: LeavingOut) -> Changed:
    """Leave posts, such as paid ones, out of training, or take them back."""
    return Changed(job=choices.leave_out(application(), granted_author(author), json_data.keys, json_data.left_out))


@blueprint.get("/authors/<author>/everything")
@blueprint.output(FileSchema(), content_type="application/zip")
def everything(author: str) -> Response:
    """Everything stored about the account, as a ZIP."""
    stored = granted_author(author)
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    personal_data.write_everything(application(), stored, file)
    file.seek(0)
    return send_file(file, "application/zip", as_attachment=True, download_name=f"{stored.network}-{stored.id}.zip")


@blueprint.delete("/authors/<author>")
@blueprint.output(EmptySchema, status_code=204)
def delete_account(author: str) -> None:
    """Delete everything about the account.

    Needs an admin, or the session of the only person granted it.
    """
    personal_data.delete_account(application(), granted_author(author), caller())


@blueprint.get("/me/leaving")
@blueprint.output(one(personal_data.Leaving))
def leaving() -> personal_data.Leaving:
    """The accounts that deleting the signed-in person would delete, and those of theirs that would stay."""
    return personal_data.leaving(application(), caller())


@blueprint.delete("/me")
@blueprint.output(EmptySchema, status_code=204)
def delete_me() -> None:
    """Delete the signed-in person, and each account that they added and nobody else uses."""
    personal_data.delete_me(application(), caller())
