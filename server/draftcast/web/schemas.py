"""Shapes that several routes share, and a way to describe the services' own dataclasses in the API's document."""

from datetime import datetime
from functools import cache
from types import GenericAlias
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, RootModel, SkipValidation, create_model

from draftcast.posts import AUDIENCE_SIZES, FLAGS, MAX_DRAFT_CHARACTERS

Line = Annotated[str, Field(max_length=300, pattern=r"^[^\x00-\x1f]*$")]  # a name, label or code


class Body(BaseModel):
    """A misspelt field is refused rather than ignored."""

    model_config = ConfigDict(extra="forbid")


_DRAFT_FIELDS: dict[str, Any] = {
    "text": (str, Field(max_length=MAX_DRAFT_CHARACTERS)),
    "author": (str | None, Field(default=None, examples=["x:nasa"])),
    "created_at": (datetime | None, Field(default=None, description="When it will go out. Now, if absent.")),
    **dict.fromkeys(FLAGS, (bool | None, None)),
    "urls": (list[str] | None, None),
    **{size: (int | None, Field(default=None, ge=0)) for size in AUDIENCE_SIZES},
}
_AnyDraft: Any = create_model("AnyDraft", **_DRAFT_FIELDS)


class Draft(_AnyDraft):  # type: ignore[misc]
    """Absent means unknown. A draft without an author gets the general model."""


class DraftBody(RootModel[SkipValidation[Draft]]):
    """`root` is the JSON as sent, for the one parser that files and commands use too."""


class Accepted(BaseModel):
    job: int


class Problem(BaseModel):
    error: str
    message: str
    question: dict[str, list[str]] | None = Field(default=None, description="The choices, where an answer would help.")


@cache
def one(kind: type) -> Any:
    """For `blueprint.output`, where the route returns a dataclass."""
    return type(kind.__name__, (RootModel[kind],), {})  # type: ignore[valid-type]


def many(kind: Any) -> Any:
    return GenericAlias(list, kind if issubclass(kind, BaseModel) else one(kind))
